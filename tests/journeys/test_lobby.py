"""Walk-ins add themselves by a code, and people with no ticket find their seats on the TV."""

from itertools import product

import pytest
from playwright.sync_api import expect

from tests.journeys import lobby
from tests.journeys.steps import press, shows, unfold

NINE_LETTERS = ["Gwendolyn", "Madeleine", "Rosemarie", "Annemarie", "Magdalena", "Charlotte"]
CUT_NAMES = """() => [...document.querySelectorAll('.tile-team .grow span, [data-fit]')]
    .filter((each) => {
        const text = document.createRange();
        text.selectNodeContents(each);
        return text.getBoundingClientRect().width > each.getBoundingClientRect().width + 0.02;
    }).map((each) => each.textContent)"""

# An old TV skips the rules that use `:has()`, and so has less room for names.
FORGET_HAS = """() => {
    const forget = (parent) => [...parent.cssRules].map((rule, at) => [rule, at]).reverse().forEach(
        ([rule, at]) => rule.selectorText?.includes(':has(') ? parent.deleteRule(at)
            : rule.cssRules && forget(rule));
    [...document.styleSheets].forEach(forget);
    dispatchEvent(new Event('resize'));
}"""


def tv_options(width, height):
    return {"viewport": {"width": width, "height": height}, "is_mobile": False}


@pytest.mark.embedded
def test_walk_ins_join_by_the_code_and_find_their_seats(room_for, new_phone, examine):
    room = room_for(["Mary Smith", "Gwendolyn Featherstonehaugh"])
    party = {"name": "Ana Reyes", "email": "ana@example.com"}
    booking = room.site.api("POST", f"{room.path}bookings/", party)
    room.staff("PATCH", f"bookings/{booking['id']}/", {"seats": 2})
    host, tv = room.host("screen/"), new_phone(**tv_options(1280, 720))
    tv.goto(room.site.url + host.get_by_role("link", name="Open it here").get_attribute("href"))
    host.goto(f"{room.site.url}{room.manage}lobby/")
    press(host, "Show a code")
    code = lobby.code_on(host)
    shows(tv, code)
    examine(tv, "tv-before")

    mary = lobby.join(new_phone, room.site, code, "Mary Stone")
    troll = lobby.join(new_phone, room.site, code, "Wolfeschlegelsteinhausenbergerdorff Jr")
    examine(mary, "waiting")
    press(host, "Turn away Wolfe")
    shows(troll, "You were not let in")
    examine(host, "lobby")

    host.goto(f"{room.site.url}{room.manage}")
    unfold(host, "1 person asks to join")
    examine(host, "door")
    press(host, "Let in Mary Stone")
    expect(mary).to_have_title("Your ticket · The Tap Room")
    host.get_by_label("Name of Guest of Ana Reyes").fill("Bea Wu")
    press(host, "Check in all 2")
    shows(host, "Change name")
    shows(host, "Bea Wu")
    host.goto(f"{room.site.url}{room.manage}lobby/")  # The door would reload itself at the start.
    room.start()
    shows(tv, "Mary St.")
    examine(tv, "tv-seating")

    host.goto(f"{room.site.url}{room.manage}night/")
    other_mary = lobby.join(new_phone, room.site, code, "Mary Stone")
    unfold(host, "1 person asks to join")
    examine(host, "console")
    press(host, "Let in Mary Stone")
    shows(host, "Who is “Mary Stone”?")
    examine(host, "who-is-she")
    press(host, "Let her in as a new player")
    shows(other_mary, "Table")
    unfold(host, "Give “Mary St. (2)” a nickname")
    host.get_by_label("Nickname for Mary Stone (2)").fill("Tall Mary")
    examine(host, "nickname")
    host.keyboard.press("Enter")
    shows(tv, "Tall Mary")

    bea = room.phone(tv.locator(".screen-scan").get_attribute("href"))
    examine(bea, "pick-a-name")
    press(bea, "Bea W.")
    shows(bea, "ROUND 1 OF")
    examine(bea, "her-seat")
    room.play_round().next()
    shows(bea, "ROUND 2 OF")


@pytest.mark.embedded
@pytest.mark.parametrize("tables", [3, 12, 40])
def test_the_tv_cuts_no_nine_letter_name(room_for, look, tables):
    surnames = ("".join(each) + "ton" for each in product("MWB", "aeiou", "mw"))
    names = [f"{first} {last}" for last in surnames for first in NINE_LETTERS]
    room = room_for(names[: 4 * tables]).start()
    room.play_round().next()
    tvs = [room.phone(room.night["screen_url"], **tv_options(16 * n, 9 * n)) for n in (80, 120)]

    def check(step, text):
        for tv in tvs:
            shows(tv, text)
            look(tv, f"{step}-{tv.viewport_size['width']}")
            assert tv.evaluate(CUT_NAMES) == []

    check("seating", "A to" if tables > 12 else "Table 1")
    room.play_round()
    room.enter(1, type="confirm")
    check("moving", f"To {tables}")
    for tv in tvs:
        tv.evaluate(FORGET_HAS)
    check("old-tv", f"To {tables}")


@pytest.mark.embedded
def test_a_hostess_with_no_account_shows_her_lobby_on_a_tv(shared_site, new_phone, examine):
    host, tv = new_phone(), new_phone(**tv_options(1920, 1080))
    host.goto(shared_site.url)
    press(host, "Play now")
    press(host, "Let friends join by a code")
    code = lobby.code_on(host)
    press(host, "Show the code on a TV")
    tv.goto(shared_site.url + host.get_by_role("link", name="Open it here").get_attribute("href"))
    host.go_back()
    shows(tv, code)
    mary, typo, stranger = (
        lobby.join(new_phone, shared_site, code, name) for name in ("Mary Smith", "Mray", "Zed")
    )
    shows(tv, "Zed")

    lobby.open_person(host, "Mray")
    host.get_by_label("Her name").fill("Mary Stone")
    examine(host, "person")
    press(host, "Save her name")
    lobby.open_person(host, "Zed")
    press(host, "Remove her")
    lobby.add_by_hand(host, "Gwendolyn", is_herself=True)
    expect(tv.locator(".joined li:visible")).to_have_text(["Gwendolyn", "Mary St.", "Mary Sm."])
    examine(tv, "tv")
    examine(host, "lobby")

    lobby.start(host, 3)
    shows(tv, "Find your table")
    for phone in (mary, typo):
        shows(phone, "Table 1")
    stranger.reload()
    examine(stranger, "removed")
    expect(stranger.locator("main")).not_to_contain_text("Table 1")
