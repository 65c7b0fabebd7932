"""A benefit of 160 players, from its price list to the treasurer's report."""

import csv
import re
from io import BytesIO
from uuid import uuid4

from PIL import Image
from playwright.sync_api import expect

from tests.journeys import draws, selling
from tests.journeys.door import Door, add_volunteer, count_box
from tests.journeys.few_devices import press_when_steady
from tests.journeys.steps import press, shows, unfold
from tests.names import email_of, name_of

SPONSORS = ["Hill Hardware", "First National Bank of Cedar Falls", "Rose Salon", "Pine Hills Golf"]
SPONSORS += ["Dr. Okafor, Family Dentistry", "Wick & Co.", "Joe’s Wine Shop"]
CAPTAINS = [name_of(4 * table) for table in range(38)]


def logo():
    Image.new("RGB", (300, 120), "navy").save(file := BytesIO(), "PNG")
    return {"name": "logo.png", "mimeType": "image/png", "buffer": file.getvalue()}


def set_up(chair, manage, examine):
    unfold(chair, "More for this night")
    press(chair, "Benefit")
    shows(chair, "Use only the parts that you need")
    examine(chair, "01-benefit")
    press(chair, "The cause")
    chair.get_by_label("Who is it for?").fill("Cedar Falls Food Pantry")
    chair.get_by_label("Your goal").fill("6000")
    chair.get_by_label("What will the money do?").fill("It fills the shelves until spring.")
    examine(chair, "02-cause")
    press(chair, "Save the cause")
    press(chair, "Sponsors")
    chair.get_by_label("Logo").set_input_files(logo())
    for name in SPONSORS:
        chair.get_by_label("Sponsor’s name").fill(name)
        press_when_steady(chair, "Add this sponsor")
        shows(chair, f"{name} is a sponsor.")
    examine(chair, "03-sponsors")
    draws.add_split(chair, manage)
    draws.add_door_prizes(chair, manage, ["Prosecco, Joe’s Wine Shop", "Candle, Wick & Co."])
    chair.goto(f"{manage}benefit/")
    press(chair, "Price list")
    selling.add_ticket(chair, "Seat", 30)
    selling.add_ticket(chair, "Table of four", 110, seats=4)
    selling.add_extra(chair, "3 raffle tickets", 5, raffle="50/50", chances=3)
    selling.ask_for_gifts(chair)


def sell_out(room, examine):
    """Ana books eight seats on her phone. Each captain buys a table, and gives $10."""
    ana = room.phone(room.event["url"])
    shows(ana, "$0 received of our $6,000 goal")
    order = {"seats": 8, "extras": {"3 raffle tickets": 6}, "gift": 100}
    selling.fill_in_order(ana, "Anastasia Reyes", **order)
    examine(ana, "04-event")
    selling.book_order(ana, "$370")
    table = room.staff("GET", f"{room.path}price-list/")["tickets"][1]["id"]
    for at, name in enumerate(CAPTAINS):
        party = {"name": name, "email": email_of(name), "ticket": table, "donation": 1000}
        party["guests"] = [name_of(4 * at + seat) for seat in (1, 2, 3)]
        room.site.api("POST", f"{room.path}bookings/", party)
    return ana


def work_the_door(room, chair, manage):
    """Val takes $2,280 in cash. Wyn takes $2,220 in cash and Ana's check. A check is mailed."""
    chair.goto(f"{manage}volunteers/")
    val, wyn = (Door(room.phone(add_volunteer(chair, name))) for name in ("Val", "Wyn"))
    *paying, short = CAPTAINS
    for at, name in enumerate(paying):
        (wyn if at % 2 else val).admit(name)
    wyn.open_bill("Anastasia Reyes")
    wyn.take(370, "Check")
    wyn.admit("Anastasia Reyes")
    wyn.open_bill(short)
    wyn.take(60)
    party = wyn.find(short)
    party.locator(".whole [name=here]").tap()
    wyn.search("")
    shows(wyn.page, "160 here")

    chair.goto(manage)
    (her_door := Door(chair)).open_bill_with_no_seat("Ruth Calloway")
    her_door.sell(gift=250, method="Check")
    chair.goto(f"{manage}volunteers/")
    press(chair, "See the cash boxes")
    count_box(chair, "Val", 2280)
    shows(chair, "Cash: Exactly right")
    press(chair, "Cash boxes")
    count_box(chair, "Wyn", 2220, checks=370)
    shows(chair, "Cash: Exactly right")


def play_and_draw(room, chair, manage, ana, examine):
    chair.goto(f"{manage}night/")
    start = chair.get_by_role("button", name=re.compile("^Start"))
    expect(start).to_be_in_viewport(ratio=1)
    start.tap()
    shows(chair, "Round 1 of")
    assert len(room.night["tables"]) == 40
    screen = room.phone(room.night["screen_url"], **draws.TV)
    shows(screen, "$5,120 received of our $6,000 goal")
    expect(screen.locator(".screen-sponsors li")).to_have_count(6)
    examine(screen, "05-screen")
    assert screen.evaluate("document.documentElement.scrollHeight") <= 720
    room.staff("POST", f"{room.path}night/start-round/", {"round": 1})
    shows(screen, "Roll for")
    expect(screen.locator(".screen-sponsors")).to_have_count(0)
    examine(screen, "05-screen-in-play")

    chair.goto(f"{manage}draws/")
    draws.cheers(screen, draws.draw(chair), "Prosecco")
    assert draws.draw(chair, "Draw the winner") == "Anastasia Reyes"
    draws.has_won(ana, "$15 in the 50/50")
    cards = room.host("print/table-cards/")
    expect(cards.locator(".table-card").first).to_contain_text("Hill Hardware")
    examine(cards, "06-table-cards")
    assert printed_pages(cards, "Letter") == 10
    room.play_round().finish()


def printed_pages(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


def add_entry(treasurer, what, amount, button):
    treasurer.get_by_label("What for").fill(what)
    treasurer.get_by_label("Amount").fill(amount)
    press_when_steady(treasurer, button)
    shows(treasurer, what)


def test_from_the_price_list_to_the_report(room_for, examine):
    room = room_for(0, venue="St. Anne’s Hall")
    room.staff("PATCH", room.path, {"seats": 160, "title": "Bunco for the Pantry"})
    chair, manage = room.host(""), f"{room.site.url}{room.manage}"
    set_up(chair, manage, examine)
    ana = sell_out(room, examine)
    work_the_door(room, chair, manage)
    play_and_draw(room, chair, manage, ana, examine)

    chair.goto(f"{manage}benefit/")
    press(chair, "Other income and expenses")
    add_entry(chair, "Silent auction", "1200", "Add as income")
    add_entry(chair, "Hall rent", "300", "Add as an expense")
    examine(chair, "07-entries")
    press_when_steady(chair, "See the treasurer’s report")
    shows(chair, "$6,005 raised for Cedar Falls Food Pantry")
    shows(chair, "One party owes $60")
    shows(chair, "Volunteers: Val · Wyn")
    examine(chair, "08-report")
    for paper in ("Letter", "A4"):
        assert printed_pages(chair, paper) == 1, paper
    with chair.expect_download() as download:
        press(chair, "CSV")
    rows = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert {row[1]: row[3] for row in rows if row[0] == "By method"} == {
        "Cash": "4500.00",
        "Check": "1820.00",
    }
    assert sum(row[0] == "To thank" and row[2] == "Gift" for row in rows) == 39
    chair.goto(f"{manage}benefit/")
    shows(chair, "We made it")
    examine(chair, "09-benefit")


def test_the_report_fits_one_page_however_long_its_lists(room_for, look):
    room, many = room_for(0), [f"Wilhelmina Montgomery {number}" for number in range(24)]

    def post(path, **body):
        return room.staff("POST", f"{room.path}{path}", {"id": str(uuid4()), **body})

    room.staff("PATCH", room.path, {"seats": 60, "title": "A Very Long Title " * 6})
    room.staff("PUT", f"{room.path}cause/", {"name": "The Friends of " * 5, "goal": 10**6})
    raffle = post("raffles/", name="50/50", split=50)["id"]
    extras = [{"name": each, "price": 500} for each in many[:8]]
    extras.append({"name": "Chance", "price": 100, "raffle": raffle})
    prices = {"tickets": [{"name": "Seat", "price": 3000}], "extras": extras, "donations": True}
    extras = {
        each["id"]: 1 for each in room.staff("PUT", f"{room.path}price-list/", prices)["extras"]
    }
    post("door-prizes/", prizes=[{"name": "Hat", "donor": each} for each in many])
    for at, name in enumerate(many):
        post("sponsors/", name=name)
        post("volunteers/", name=name)
        for amount in (5000, -1000):
            post("ledger/lines/", what=name, amount=amount)
        post("bookings/", name=name, email=email_of(name))
        paid = post("bookings/", name=name, email=f"{at}@example.com", extras=extras, donation=999)
        taking = {"amount": paid["due"], "method": ("cash", "check", "other")[at % 3]}
        room.staff("POST", f"bookings/{paid['id']}/takings/", {"id": str(uuid4()), **taking})
    room.staff("POST", f"bookings/{paid['id']}/cancel/")
    room.staff("POST", f"raffles/{raffle}/draws/", {"id": str(uuid4())})

    treasurer = room.host("raised/", viewport={"width": 700, "height": 950})
    treasurer.emulate_media(media="print")
    shows(treasurer, "The spreadsheet has")
    look(treasurer, "on-paper")
    assert [printed_pages(treasurer, paper) for paper in ("Letter", "A4")] == [1, 1]


def test_the_goal_sponsors_and_pot_leave_the_code_to_join_clear(room_for):
    room = room_for(0)
    room.staff("PUT", f"{room.path}cause/", {"name": "The Pantry", "goal": 10**5})
    room.staff("POST", f"{room.path}sponsors/", {"id": str(uuid4()), "name": "Hill Hardware"})
    room.staff("POST", f"{room.path}raffles/", {"id": str(uuid4()), "name": "50/50", "split": 50})
    with (chair := room.host("lobby/")).expect_navigation():
        press(chair, "Show a code")
    link = room.host("screen/").get_by_role("link", name="Open it here")
    screen = room.phone(link.evaluate("link => link.href"), **draws.TV)
    goal = screen.locator(".screen-cause").bounding_box()
    for part in (".welcome .qr", ".welcome .to-type"):
        box = screen.locator(part).first.bounding_box()
        assert box["y"] + box["height"] <= goal["y"], part
