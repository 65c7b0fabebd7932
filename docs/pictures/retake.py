"""Takes the README's pictures from a new site: `make pictures`."""

from datetime import UTC, datetime, timedelta
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image, ImageDraw
from playwright.sync_api import Browser, Page, expect, sync_playwright

from tests.browser import PHONE, launch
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


def retake(site: Any, browser: Browser) -> None:
    names = [*NAMES, "Mae Whitlock", "Nan Zielinski", "Oz Haddad", "Pia Romano"]
    room = Room(site, names, preset="tiara", new_phone=browser.new_context(**PHONE).new_page)
    evening = (datetime.now(UTC) + timedelta(days=9)).strftime("%Y-%m-%dT19:00Z")
    details = {"title": "Fiesta bunco", "starts_at": evening, "entry": "door", "price": 500}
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
