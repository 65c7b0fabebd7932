"""Take the README's pictures from a new site: `make pictures`."""

from datetime import UTC, datetime, timedelta
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

from PIL import Image, ImageDraw
from playwright.sync_api import Browser, Page, expect, sync_playwright

from tests.browser import PHONE, launch
from tests.journeys.door import Door
from tests.journeys.few_devices import close_round, tap_bunco, tap_winners
from tests.journeys.room import Room
from tests.journeys.steps import press
from tests.names import NAMES
from tests.running_site import RunningSite

HERE = Path(__file__).parent
TALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 720}, "device_scale_factor": 1.5}
TV = {"viewport": {"width": 1280, "height": 720}, "color_scheme": "dark"}
GAP, CORNER = 30, 28
TAPS = {1: "1 1 2 1 2 1 1", 2: "2 2 1 2 2", 3: "1 2 1 2 2 1 2 1", 4: "2 1 1 1"}


def opened(browser: Browser, url: str, device: dict[str, Any]) -> Page:
    page = browser.new_context(**device).new_page()
    page.goto(url)
    return page


def picture(page: Page, showing: str) -> Image.Image:
    expect(page.locator("main")).to_contain_text(showing)
    return Image.open(BytesIO(page.screenshot(animations="disabled")))


def save(name: str, *pictures: Image.Image) -> None:
    """Save pictures side by side as one, with round corners."""
    width, height = pictures[0].size
    row = Image.new("RGBA", (len(pictures) * (width + GAP) - GAP, height))
    corners = Image.new("L", (width, height))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, width, height), CORNER, 255)
    for place, each in enumerate(pictures):
        row.paste(each, (place * (width + GAP), 0), corners)
    row.save(HERE / f"{name}.webp", quality=85)


def in_days(days: int) -> str:
    return (datetime.now(UTC) + timedelta(days=days)).strftime("%Y-%m-%dT19:00Z")


def retake(site: Any, browser: Browser) -> None:
    for some in (a_bar_night, a_quick_game, a_benefit):
        some(site, browser)


def a_quick_game(site: Any, browser: Browser) -> None:
    host = opened(browser, site.url, TALL_PHONE)
    press(host, "Play now")
    host.locator("textarea[name=players]").fill("\n".join(NAMES))
    names = picture(host, f"Names so far: {len(NAMES)}")
    press(host, "Start the game")
    press(host, "Enter winners from paper")
    for number in range(1, 7):
        tap_winners(host, [1 + (number + table) % 3 // 2 for table in range(len(NAMES) // 4)])
        tap_bunco(host, 1)
        if number == 2:
            host.evaluate("scrollTo(0, 0)")
            winners = picture(host, "Round 2")
        close_round(host, number)
    save("play-now", names, winners, picture(host, "Most buncos"))


def a_benefit(site: Any, browser: Browser) -> None:
    room = Room(site, 0, venue="St. Anne’s Hall")
    room.new_phone = browser.new_context(**TALL_PHONE).new_page

    def post(path: str, **body: object) -> Any:
        return room.staff("POST", f"{room.path}{path}", {"id": str(uuid4()), **body})

    details = {"title": "Bunco for the Pantry", "starts_at": in_days(5), "seats": 64}
    room.staff("PATCH", room.path, details)
    room.staff("PUT", f"{room.path}cause/", {"name": "Cedar Falls Food Pantry", "goal": 300_000})
    raffle = post("raffles/", name="50/50", split=50)["id"]
    prices = {
        "tickets": [{"name": "Table of four", "price": 11_000, "seats": 4}],
        "extras": [{"name": "3 raffle tickets", "price": 500, "raffle": raffle, "chances": 3}],
        "donations": True,
    }
    chances = room.staff("PUT", f"{room.path}price-list/", prices)["extras"][0]["id"]
    for name in NAMES:
        party = post("bookings/", name=name, extras={chances: 4}, donation=2500)
        if name != NAMES[0]:
            taking = {"id": str(uuid4()), "amount": party["due"], "method": "cash"}
            room.staff("POST", f"bookings/{party['id']}/takings/", taking)
    page = picture(opened(browser, room.event["url"], TALL_PHONE), "goal")
    door = Door(opened(browser, post("volunteers/", name="Val")["url"], TALL_PHONE))
    door.open_bill(NAMES[0])
    bill = picture(door.page, "Table of four")
    post("ledger/lines/", what="Silent auction", amount=120_000)
    post("ledger/lines/", what="Hall rent", amount=-30_000)
    save("benefit", page, bill, picture(room.host("raised/"), "raised for"))


def a_bar_night(site: Any, browser: Browser) -> None:
    names = [*NAMES, "Mae Whitlock", "Nan Zielinski", "Oz Haddad", "Pia Romano"]
    room = Room(site, names, preset="tiara", new_phone=browser.new_context(**PHONE).new_page)
    details = {"title": "Fiesta bunco", "starts_at": in_days(9), "entry": "door", "price": 500}
    about = {"decor": "fiesta", "doors_minutes": 30, "description": "Tacos, dice and cash prizes."}
    room.staff("PATCH", room.path, details | about)
    house = room.staff("GET", f"{room.path}house/")
    house["customs"] |= {"bunco_word": "Bunco", "mini_word": "Mini Bunco"}
    room.staff("PUT", f"{room.path}house/", house)
    booking = picture(opened(browser, room.event["url"], TALL_PHONE), "Save your seat")

    room.start()
    for table in (3, 1):
        for other in set(TAPS) - {table}:
            room.enter(other, type="totals", score=[9 + other, 14])
        room.bunco(table)
        room.next()
    for table, teams in TAPS.items():
        for team in map(int, teams.split()):
            room.enter(table, type="tally", score="two" if team == 1 else "one", team=team)
    ticket = room.tickets[room.names(3)[0]]
    seat = picture(opened(browser, ticket, TALL_PHONE), "Table 3")
    pad = picture(opened(browser, f"{ticket}score/", TALL_PHONE), "Roll for threes")
    save("phones", booking, seat, pad)
    screen = opened(browser, room.night["screen_url"], TV)
    in_play = picture(screen, "Roll for threes")

    room.bunco(1)
    room.finish()
    expect(screen.locator(".ceremony")).to_be_visible()
    host = room.host()
    press(host, "Show the first prize")
    press(host, "Reveal who won")
    expect(screen.locator(".ceremony .winner")).to_be_visible()
    save("screen", in_play, picture(screen, "Prize 1"))


if __name__ == "__main__":
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        running = RunningSite(Path(folder, "site"), embedded=True)
        try:
            retake(running.start("--no-sample"), launch(playwright))
        finally:
            running.close()
