"""The busiest pages, in a crowded room with awkward names: each fits a phone and a laptop."""

import pytest
from playwright.sync_api import expect

from tests.names import name_of
from tests.running_site import eventually

AWKWARD = [
    "Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh Cholmondeley-Marjoribanks",
    "<img src=x onerror=alert(1)> O'Neil",
    "María de los Ángeles Fernández",
    "王芳",
]
LAPTOP = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False, "color_scheme": "dark"}


@pytest.mark.embedded
def test_a_crowded_room(room_for, look):
    room = room_for(
        AWKWARD,
        preset="bunny",
        venue="The Fox, the Hound & the Extraordinarily Long-Named Public House",
    )
    site, venue = room.site, f"v/{room.slug}/"
    room.start().bunco(1)
    room.finish()
    (season,) = eventually(lambda: room.staff("GET", f"venues/{room.slug}/seasons/")["results"])
    pages = {
        "home": "/",
        "venue": f"/{venue}",
        "season": season["url"],
        "history": "/me/",
        "dashboard": f"/manage/{venue}",
        "round": f"/manage/round/{room.night['round_id']}/",
        "results": f"{room.manage}night/",
        "record": f"{room.manage}night/record/",
        "her-results": room.tickets[AWKWARD[0]],
        "screen-results": room.night["screen_url"],
    }
    room.plan(AWKWARD, preset="tournament")
    pages |= {
        "event": room.event["url"],
        "door": room.manage,
        "bookings": f"{room.manage}bookings/",
        "change": f"{room.tickets[AWKWARD[0]]}change/",
        "poster": f"{room.manage}poster/",
        "embed": f"/{venue}embed/",
        "staff": f"/manage/{venue}staff/",
        "log": f"/manage/{venue}log/",
        "invitations": f"{room.manage}invitations/",
        "event-form": f"{room.manage}edit/",
        "editor": f"{room.manage}rules/",
        "drawn-cards": f"{room.manage}night/drawn-cards/",
        "keying": f"{room.manage}paper/cards/",
        "scorecards": f"{room.manage}print/scorecards/",
    }
    room.plan(
        AWKWARD + [name_of(n) for n in range(95)], preset="tiara", wipeout=True, targets=[2]
    ).start()
    room.enter(2, type="tally", score="two", team=1)
    room.bunco(3)
    pages |= {
        "seat-card": room.tickets[AWKWARD[0]],
        "pad": room.table(1)["url"],
        "screen": room.night["screen_url"],
        "console": f"{room.manage}night/",
        "players": f"{room.manage}night/players/",
        "desk": f"/manage/round/{room.night['round_id']}/table/3/",
    }
    phone, laptop = room.host(), room.host(**LAPTOP)
    for name, url in pages.items():
        for device, page in {"phone": phone, "laptop": laptop}.items():
            page.goto(site.url + url.removeprefix(site.url))
            look(page, f"{device}-{name}")

    laptop.goto(pages["screen"])
    for text in ("Page 1 of 2", "Page 2 of 2"):
        expect(laptop.locator("#page-number")).to_have_text(text)
    expect(laptop.get_by_text("Table 24")).to_be_in_viewport(ratio=1)

    laptop.goto(f"{site.url}/api/v1/docs/")
    laptop.get_by_text("Take an adjustment back").wait_for()  # It draws only what is in view.
    look(laptop, "laptop-api")
