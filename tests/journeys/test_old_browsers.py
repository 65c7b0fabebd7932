"""The oldest browsers that we support, and older ones, played by Chromium with features removed."""

import re

import pytest
from playwright.sync_api import expect

from tests.journeys.pad import Pad
from tests.journeys.steps import press, shows

pytestmark = pytest.mark.embedded

TV = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False}
NO_LATER_APIS = """
    for (const name of ["at", "findLast", "toSorted"]) delete Array.prototype[name];
    for (const name of ["at", "replaceAll"]) delete String.prototype[name];
    for (const name of ["showModal", "close", "open"]) delete HTMLDialogElement.prototype[name];
    delete window.HTMLDialogElement;
    delete AbortSignal.timeout;
    delete Element.prototype.replaceChildren;
    delete SubmitEvent.prototype.submitter;
    delete HTMLFormElement.prototype.requestSubmit;
    delete Object.hasOwn;
    delete window.structuredClone;
    delete Crypto.prototype.randomUUID;
    delete Navigator.prototype.wakeLock;
    CSS.supports = () => false;
"""
NO_MODULES = "delete HTMLScriptElement.prototype.noModule"
LATER_CSS = (
    r"(?<=:)(is|has|where)\(|dvh|container|anywhere|(?<=[ (])(inset|appearance|rotate|translate):"
)
LATER_THAN_A_TV = rf"{LATER_CSS}|\b(min|max|clamp)\(|(?<= )(row-)?gap:"
TOO_OLD = "This browser is too old"


def without_css(page, pattern):
    """Misspell features in every stylesheet, so that Chromium treats them as unknown."""

    def misspell(route):
        text = re.sub(pattern, r"x\g<0>", route.fetch().text())
        flex = r"\{[^{}]*display: (inline-)?flex[^{}]*\}"
        text = re.sub(flex, lambda rule: rule[0].replace(" gap:", " xgap:"), text)
        route.fulfill(body=text, content_type="text/css")

    page.route("**/*.css", misspell)


def old_phone(page, url):
    page.add_init_script(NO_LATER_APIS)
    without_css(page, LATER_CSS)
    page.goto(url)
    return page


def without_modules(page):
    page.add_init_script(NO_MODULES)
    page.route(
        re.compile(r"/static/(?!ui/too-old).*\.js"),
        lambda route: route.fulfill(body="", content_type="text/javascript"),
    )
    return page


def test_the_pad_scores_on_the_oldest_phone(room_for, new_phone, look):
    room = room_for(8).start()
    ticket = room.tickets[room.names(1)[0]]
    look(old_phone(new_phone(), ticket), "ticket")
    pad = Pad(old_phone(new_phone(), f"{ticket}score/"))
    pad.tap(1, "two", "one")
    pad.undo()
    pad.shows(2, 0)
    look(pad.page, "pad")
    for cancel in (lambda: press(pad.page, "Cancel"), lambda: pad.page.keyboard.press("Escape")):
        pad.key(2, "mini").tap()
        expect(pad.page.locator("#who-choices button").first).to_be_focused()
        look(pad.page, "who")
        cancel()
        expect(pad.page.locator("#who")).to_be_hidden()
    pad.tap(2, "mini")
    room.pad(1).shows(2, 5)
    expect(pad.page.get_by_text(TOO_OLD)).to_have_count(0)


def test_the_door_checks_in_on_the_oldest_phone(room_for, look):
    room = room_for(4)
    host = room.host("door/")
    old_phone(host, host.url)
    expect(host.locator("#guests + .empty")).to_be_hidden()
    press(host, f"Check in {next(iter(room.tickets))}")
    shows(host, "1 here")
    look(host, "door")
    host.locator("#find [name=name]").fill("a")
    expect(host.locator("#everyone")).to_be_hidden()


def test_the_big_screen_is_laid_out_the_same_on_the_oldest_tv(room_for, new_phone, look):
    room = room_for(24).start()
    room.play_round().next()
    url = room.night["screen_url"]
    new, old = room.phone(url, **TV), new_phone(**TV)
    without_css(old, LATER_THAN_A_TV)
    old.goto(url)
    look(old, "old")
    for selector in (".tile >> nth=0", ".tile >> nth=5", "aside"):
        box = new.locator(selector).bounding_box()
        assert old.locator(selector).bounding_box() == pytest.approx(box, abs=12)
    room.play_round()
    look(old, "moves")


def test_a_browser_with_no_modules_is_told_so_where_it_matters(room_for, new_phone, look):
    room = room_for(4).start()
    page = without_modules(new_phone())
    for url in (room.tickets[room.names(1)[0]], room.table(1)["url"]):
        page.goto(url)
        expect(page.get_by_role("alert")).to_contain_text(TOO_OLD)
    look(page, "too-old")
    page.goto(room.event["url"])
    expect(page.locator("script[src]")).to_have_count(0)


def test_a_browser_that_cannot_parse_a_module_is_told_so(room_for, browser):
    room = room_for(4).start()
    page = browser.new_page(service_workers="block")
    page.route(
        "**/pad/model*.js",
        lambda route: route.fulfill(body="a ?! b", content_type="text/javascript"),
    )
    page.goto(room.table(1)["url"])
    expect(page.get_by_role("alert")).to_contain_text(TOO_OLD)


@pytest.mark.parametrize("players", [52, 196])
def test_a_tv_with_no_modules_reloads_and_turns_its_pages(room_for, new_phone, players):
    room = room_for(players).start()
    room.enter(1, type="tally", score="two", team=1)  # Until then, the TV lists names.
    url, tv = room.night["screen_url"], without_modules(new_phone(**TV))
    tv.clock.install()
    tv.goto(url)
    room.enter(13, type="tally", score="two", team=1)

    tv.route(url, lambda route: route.abort(), times=1)
    with tv.expect_event("requestfailed"):
        tv.clock.fast_forward(7000)
    tv.wait_for_url(f"{url}?from=13")
    tile = tv.locator(".tile", has_text="Table 13")
    expect(tile.locator("[data-score]").first).to_have_text("2")
    expect(tile).to_be_in_viewport(ratio=0.9)
    expect(tv.get_by_text(TOO_OLD)).to_have_count(0)
    tv.clock.fast_forward(7000)
    tv.wait_for_url(f"{url}?from={1 if players == 52 else 25}")


def test_a_tv_with_no_modules_turns_the_pages_of_names(room_for, new_phone):
    url, tv = room_for(64).start().night["screen_url"], without_modules(new_phone(**TV))
    tv.clock.install()
    tv.goto(url)
    tv.clock.fast_forward(7000)
    tv.wait_for_url(f"{url}?from=2")
    expect(tv.locator(".name-page li").last).to_be_in_viewport(ratio=0.9)
