"""Follow a house's props on a pad, a ticket, the big screen and the console."""

from playwright.sync_api import expect

from tests.journeys.steps import press
from tests.journeys.test_house_pads import NAMED

TV = {"viewport": {"width": 1280, "height": 720}}


def start_with_props(room):
    """Start a night where a boa follows buncos, and three more props follow other rolls."""
    props = {"Traveler": "Traveling bag", "minis": "White elephant", "wipeouts": "Fuzzy die"}
    house = room.staff("GET", f"{room.path}house/")
    house["customs"]["prop"] = "Boa"
    house["prizes"] = [
        {"category": "last", "of": of, "prop": prop, "gift": "Wine"} for of, prop in props.items()
    ]
    room.staff("PUT", f"{room.path}house/", house)
    return room.start()


def test_a_prop_is_cheered_shown_everywhere_and_given_back_by_an_undo(room_for, examine):
    room = start_with_props(room_for(8, named_rolls=NAMED, wipeout=True, wipeout_face=3))
    room.play_round().next()
    pad, screen = room.pad(2), room.phone(room.night["screen_url"], **TV)
    ticket = room.phone(room.tickets[room.names(1)[0]])
    roller = room.names(2)[0].split()[0]
    on_ticket = ticket.locator(".props > div", has_text="Traveling bag")
    on_screen = screen.locator(".holder", has_text="Traveling bag")
    expect(on_ticket).to_contain_text("Nobody yet")
    expect(screen.locator("html")).to_have_attribute("data-live", "on")

    press(pad.page, "Traveler")
    pad.page.locator("#who-choices button", has_text=roller).first.tap()
    expect(pad.page.locator("#cheer")).to_contain_text("has the boa and traveling bag!")
    expect(screen.locator("#cheer")).to_contain_text(f"It goes to {roller}")
    for each in (on_ticket, on_screen):
        expect(each).to_contain_text(roller)
    examine(screen, "screen")
    examine(ticket, "ticket")

    pad.undo()
    for each in (on_ticket, on_screen):
        expect(each).to_contain_text("Nobody yet")
    expect(screen.locator("#cheer")).to_be_hidden(timeout=8000)

    ticket.context.set_offline(True)
    room.enter(2, type="tally", score="named", name="Traveler", seat=1)
    ticket.context.set_offline(False)
    expect(on_ticket).to_contain_text(roller, timeout=15000)

    host = room.host()
    room.enter(1, type="totals", score=[21, 4], named={"Traveler": [0, 0, 1, 0]})
    expect(host.get_by_role("heading", name="Who holds the traveling bag?")).to_be_visible()
    expect(on_ticket).to_contain_text(roller)
    host.get_by_text("Breaks and timers").click()
    examine(host, "console")
    press(host, room.names(1)[2])
    expect(on_ticket).to_contain_text(room.names(1)[2].split()[0])
    host.get_by_role("link", name="Enter or correct table 1").click()
    examine(host, "result")
    host.goto(f"{room.site.url}{room.manage}night/record/")
    examine(host, "corrections")
