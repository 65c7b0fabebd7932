"""Each kind of page, in a crowded room with awkward names: it fits, and axe finds nothing."""

from axe_playwright_python.sync_playwright import Axe

from tests.cast import name_of
from tests.journeys.api_night import booked_event, bunco, enter, open_venue, started
from tests.journeys.steps import press, shows
from tests.running_site import eventually

AWKWARD = [
    "Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh Cholmondeley-Marjoribanks",
    "<img src=x onerror=alert(1)> O'Neil",
    "María de los Ángeles Fernández",
    "王芳",
]
LAPTOP = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False, "color_scheme": "dark"}


def test_every_page(start_site, new_phone, look):
    site = start_site("--no-sample")
    staff = site.staff()
    venue = open_venue(staff, "The Fox, the Hound & the Extraordinarily Long-Named Public House")
    coming, _ = booked_event(site, staff, AWKWARD, preset="tournament")
    crowded, tickets = booked_event(
        site,
        staff,
        AWKWARD + [name_of(n) for n in range(95)],
        preset="tiara",
        wipeout=True,
        targets=[2],
    )
    played, results = booked_event(site, staff, AWKWARD, preset="bunny")
    night, over = started(staff, crowded), started(staff, played)
    enter(site, night["tables"][1], 1, type="tally", score="two", team=1)
    bunco(site, night["tables"][2])
    bunco(site, over["tables"][0])
    staff("POST", f"events/{played['id']}/night/finish/")
    (season,) = eventually(lambda: staff("GET", "venues/tap-room/seasons/")["results"])

    phone = new_phone()
    phone.goto(site.printed_link("welcome"))
    phone.get_by_label("Your email").fill("owner@example.com")
    press(phone, "Become the owner")
    shows(phone, "Your venues")
    laptop = new_phone(**LAPTOP, storage_state=phone.context.storage_state())
    pages = {
        "home": "/",
        "venue": venue["url"],
        "event": coming["url"],
        "seat-card": tickets[AWKWARD[0]],
        "her-results": results[AWKWARD[0]],
        "pad": night["tables"][0]["url"],
        "screen": night["screen_url"],
        "screen-results": over["screen_url"],
        "season": season["url"],
        "history": "/me/",
        "dashboard": "/manage/v/tap-room/",
        "settings": "/manage/v/tap-room/edit/",
        "event-form": f"/manage/e/{coming['id']}/edit/",
        "door": f"/manage/e/{coming['id']}/",
        "console": f"/manage/e/{crowded['id']}/night/",
        "results": f"/manage/e/{played['id']}/night/",
        "not-found": "/no-such-page/",
    }
    faults = {}
    for name, url in pages.items():
        for device, page in {"phone": phone, "laptop": laptop}.items():
            page.goto(site.url + url.removeprefix(site.url))
            look(page, f"{device}-{name}")
            for fault in Axe().run(page).response["violations"]:
                faults[device, name, fault["id"]] = fault["nodes"][0]["html"][:200]
    assert faults == {}

    laptop.goto(f"{site.url}/api/v1/docs/")
    laptop.get_by_text("Make an entry").wait_for()
    look(laptop, "laptop-api")
