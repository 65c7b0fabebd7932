"""A door with more parties than one page holds."""

from playwright.sync_api import expect

from bookings.reservations.finding import PARTIES_ON_A_PAGE
from tests.journeys.steps import open_a_venue, press, shows, unfold

NAMES = [*(f"Player {at:03}" for at in range(300)), "Søren Zed"]


def test_a_long_guest_list_is_searched_as_she_types(start_site, new_phone, examine, look):
    site, host, helper = start_site("--no-sample"), new_phone(), new_phone()
    open_a_venue(site, host, "The Hall")
    plan = {"title": "Gala", "starts_at": "2090-07-01T19:00Z", "published": True, "seats": 320}
    door = f"{site.url}/manage/e/{site.staff()('POST', 'venues/the-hall/events/', plan)['id']}/"
    host.goto(f"{door}bookings/")
    press(host, "Import a list")
    host.get_by_label("Or paste names").fill("\n".join(NAMES))
    press(host, "Show me what it reads")
    press(host, "Add 301 people")
    host.get_by_label("Find a name").fill("player 299")
    press(host, "Find")
    press(host, "Cancel Player 299")
    shows(host, "Canceled or expired")
    examine(host, "1-bookings")

    helper.context.add_cookies(host.context.cookies())
    for phone in (host, helper):
        phone.goto(door)
        expect(phone.locator(".party")).to_have_count(PARTIES_ON_A_PAGE)
        phone.mouse.wheel(0, 3000)
        phone.wait_for_function("() => scrollY > 2000")
        phone.get_by_label("Find a name").press_sequentially("soren")
        expect(phone.locator(".party:visible")).to_have_count(1)
        expect(phone.locator(".party:visible")).to_be_in_viewport(ratio=1)
    press(host, "Check in Søren")
    expect(helper.get_by_role("button", name="undo for Søren")).to_be_visible()
    examine(host, "2-found")
    host.context.set_offline(True)
    host.get_by_label("Find a name").fill("player 298")
    shows(host, "With no signal, names may be missing here.")
    host.context.set_offline(False)
    shows(host, "Player 298")
    expect(host.locator("#search-status")).to_be_hidden()
    host.get_by_label("Find a name").fill("")
    expect(host.locator(".party:visible")).to_have_count(PARTIES_ON_A_PAGE)
    press(host, "Next")
    shows(host, "121 to 240 of 300")
    press(host, "Check in Player 120")
    shows(helper, "2 here")
    expect(helper.locator(".party:visible")).to_have_count(1)
    look(host, "3-second-page")

    press(host, "Check everyone in")
    unfold(host, "Seating choices")
    press(host, "Some are here, but not playing")
    host.get_by_label("Find a name").fill("soren")
    host.get_by_label("Søren Zed").check()
    examine(host, "4-not-playing")
    press(host, "Start the night")
    shows(host, "Round 1 of")
