"""Follow a night's draws on the host's phone, the big screen and the winners' phones."""

from uuid import uuid4

from playwright.sync_api import expect

from tests.journeys import draws
from tests.journeys.steps import press, shows

NAMES = ["Ana Ruiz", "Beatrice Okonkwo", "Carmen Diaz", "Dorothy Lee"]
BASKETS = [
    "Spa weekend\tRose Salon\tTwo nights, with a massage and breakfast in bed",
    "Golf for four\tPine Hills\tEighteen holes and a cart",
]


def is_live(*pages):
    for page in pages:
        expect(page.locator("html")).to_have_attribute("data-live", "on")


def settled(screen):
    screen.evaluate("Promise.all(document.getAnimations().map((each) => each.finished))")
    return screen


def test_door_prizes_reach_pages_that_were_open_before_there_were_any(room_for, examine):
    room = room_for(NAMES).start()
    manage, screen = (
        f"{room.site.url}{room.manage}",
        room.phone(room.night["screen_url"], **draws.TV),
    )
    tickets = {name: room.phone(url) for name, url in room.tickets.items()}
    is_live(screen, *tickets.values())
    host = room.host()
    prizes = ["Bottle of prosecco, Joe’s Wine Shop", "Scented candle, Wick & Co."]
    draws.add_door_prizes(host, manage, prizes, one_win_each=True)
    examine(host, "door-prizes")
    host.goto(f"{manage}night/")
    press(host, "Draws")

    first = draws.draw(host)
    draws.cheers(screen, first, "Bottle of prosecco")
    draws.has_won(tickets[first], "Bottle of prosecco")
    assert first.split()[1] not in screen.content()
    examine(host, "drawn")
    examine(settled(screen), "screen")
    examine(tickets[first], "winner")

    second = draws.draw(host, "Draw again")
    draws.cheers(screen, second, "Bottle of prosecco")
    draws.has_won(tickets[second], "Bottle of prosecco")
    expect(tickets[first].locator(".win")).to_have_count(0)

    tickets[first].context.set_offline(True)
    press(host, "Undo")
    shows(host, f"{second} loses this win.")
    examine(host, "undoing")
    press(host, "Yes, undo the draw")
    expect(screen.locator(".screen-winner")).to_have_count(0)
    tickets[first].context.set_offline(False)
    expect(tickets[first].locator(".win")).to_be_visible(timeout=15000)
    shows(tickets[first], "Keep score")


def test_the_big_screen_cheers_each_guest_who_has_no_name_yet(room_for):
    room = room_for(0)
    party = {"name": "Ana Ruiz", "email": "ana@example.com", "seats": 4}
    room.site.api("POST", f"{room.path}bookings/", party)
    screen = room.phone(room.start().night["screen_url"], **draws.TV)
    host, manage = room.host(), f"{room.site.url}{room.manage}"
    prizes, shown = ["Wine", "Candle", "Mug", "Hat"], set()
    draws.add_door_prizes(host, manage, prizes, one_win_each=True)
    host.goto(f"{manage}draws/")
    for prize in prizes:
        draws.cheers(screen, draws.draw(host), prize)
        shown.add(screen.locator(".screen-winner .name").inner_text())
    assert shown == {"Ana R.", "Ana’s guest", "Ana’s guest (2)", "Ana’s guest (3)"}


def test_a_split_and_baskets_are_drawn_before_the_game(room_for, examine):
    room = room_for(0)
    manage, host = f"{room.site.url}{room.manage}", room.host("benefit/")
    draws.add_split(host, manage)
    draws.add_baskets(host, manage, BASKETS)
    examine(host, "raffles")
    split, baskets = room.staff("GET", f"{room.path}raffles/")["results"]
    extras = [
        {"name": "3 for the 50/50", "price": 500, "raffle": split["id"], "chances": 3},
        {"name": "Basket ticket", "price": 200, "raffle": baskets["id"]},
    ]
    prices = {"tickets": [{"name": "Seat", "price": 3000}], "extras": extras}
    extras = room.staff("PUT", f"{room.path}price-list/", prices)["extras"]
    order = {"name": "Ana Ruiz", "email": "ana@example.com", "extras": {e["id"]: 6 for e in extras}}
    booking = room.site.api("POST", f"{room.path}bookings/", order)
    examine(room.phone(room.event["url"]), "event")

    ticket = room.phone(booking["tickets"][0]["url"])
    shows(ticket, "18 are not paid for yet")
    press(ticket, "Choose your baskets")
    shows(ticket, "Save my choice")
    examine(ticket, "choosing")
    press(ticket, "Your ticket")
    draws.choose_baskets(ticket, {"Golf for four": 6})
    examine(ticket, "chances")

    host.goto(f"{manage}draws/")
    examine(host, "unpaid")
    press(host, "Big screen")
    screen = room.phone(
        room.site.url + host.locator("a[href^='/screen/']").get_attribute("href"), **draws.TV
    )
    shows(screen, "the pot is $0")
    host.goto(f"{manage}draws/")
    shows(host, "are not paid for")
    paid = {"id": str(uuid4()), "amount": booking["due"], "method": "cash"}
    room.staff("POST", f"bookings/{booking['id']}/takings/", paid)
    expect(screen.locator(".screen-draws")).to_contain_text("the pot is $30", timeout=10000)
    examine(screen, "pot")

    expect(host.locator("main")).to_contain_text("the winner gets $15.", timeout=10000)
    shows(host, "18 chances are in this raffle")
    expect(host.get_by_text("are not paid for")).to_have_count(0)

    host.goto(f"{manage}draws/")
    assert draws.draw(host, "Draw this basket") == "Ana Ruiz"
    draws.cheers(screen, "Ana", "Golf for four")
    draws.draw(host, "Draw the winner")
    draws.cheers(screen, "Ana", "$15")
    draws.has_won(ticket, "$15 in the 50/50")
    examine(settled(screen), "split")
    examine(ticket, "winner")
    host.locator("a.row", has_text="Golf for four").tap()
    shows(host, "12 in 12")
    examine(host, "record")
    host.goto(f"{manage}draws/")
    press(host, "Use a real bowl")
    shows(host, "Record this winner")
    examine(host, "bowl")
