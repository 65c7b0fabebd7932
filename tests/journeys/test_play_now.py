"""From the home page to the prizes with no account, counting the hostess's taps."""

import re

import pytest
from playwright.sync_api import expect

from tests.journeys import lobby
from tests.journeys.few_devices import (
    TABLET,
    close_round,
    go_on,
    press_when_steady,
    tap_bunco,
    tap_winners,
    win_at_the_only_table,
)
from tests.journeys.pad import Pad
from tests.journeys.steps import press, shows, unfold

TWELVE = [
    *("Mary Smith", "Mary Stone", "Gwendolyn Featherstonehaugh", "Ana Ruiz", "Bo Chen", "Cy Dunn"),
    *("Di Park", "Eve Hale", "Flo Kerr", "Gia Roy", "Hal Orr", "Ivy Wu"),
]
ROUNDS = range(1, 7)


class Taps:
    """Counts each time that a finger comes down on a page."""

    def __init__(self, page):
        self.page, self._count = page, 0
        page.expose_function("countTap", self._add)
        page.add_init_script("addEventListener('pointerdown', () => countTap(), true)")

    def _add(self):
        self._count += 1

    @property
    def count(self):
        self.page.evaluate("0")  # Any tap that is on its way is counted first.
        return self._count


def play_now(site, page, names=()):
    taps = Taps(page)
    page.goto(site.url)
    press(page, "Play now")
    if names:
        page.locator("textarea[name=players]").tap()
        page.keyboard.insert_text("\n".join(names))
    return taps


def test_a_roll_is_scored_in_five_taps(shared_site, new_phone):
    page = new_phone()
    taps = play_now(shared_site, page, TWELVE)
    start = page.locator("form").get_by_role("button").last
    expect(start).to_be_in_viewport(ratio=1)
    start.tap()
    page.get_by_role("link", name="score").first.tap()
    page.get_by_role("button", name="1 point").first.tap()
    Pad(page).shows(1, 0)
    assert taps.count == 5


def test_twelve_friends_with_one_phone(shared_site, new_phone, examine):
    host = new_phone(timezone_id="Europe/London", locale="en-GB")
    taps = play_now(shared_site, host, TWELVE)
    shows(host, "Names so far: 12")
    examine(host, "form")
    press(host, "Start the game")
    shows(host, "Round 1 of 6")
    expect(host.locator("footer")).to_contain_text(re.compile(r"deleted on \d+ [A-Z]"))
    examine(host, "console")
    press(host, "Enter winners from paper")
    for number in ROUNDS:
        tap_winners(host, [1, 2, 1])
        tap_bunco(host, 1)
        if number == 2:
            examine(host, "winners")
        close_round(host, number)
    shows(host, "Most buncos")
    assert taps.count == 4 + 5 * len(ROUNDS)
    examine(host, "prizes")

    press_when_steady(host, "Share the results")
    link = re.search(r"http\S+", host.get_by_role("textbox").input_value())[0]
    examine(host, "share")
    (friend := new_phone()).goto(link)
    shows(friend, "Mary Sm.")
    examine(friend, "shared")

    host.goto(shared_site.url)
    examine(host, "home")
    press(host, "Mary Smith, Mary Stone")
    press_when_steady(host, "Play again")
    shows(host, "Round 1 of 6")
    press(host, "This game")
    shows(host, "Run it from another phone")
    examine(host, "this game")
    (other_phone := new_phone()).goto(host.locator(".web-address").inner_text())
    press(other_phone, "This game")
    press(other_phone, "Fix names")
    other_phone.get_by_label("Name 4").fill("Anna Ruiz")
    examine(other_phone, "names")
    press(other_phone, "Save the names")
    shows(other_phone, "The names are saved")
    shows(other_phone, "Anna Ruiz")
    unfold(other_phone, "Pressed too soon?")
    press_when_steady(other_phone, "Take back the start")
    shows(other_phone, "Start with 12 players")
    examine(other_phone, "taken back")


def test_twelve_friends_with_a_lobby(shared_site, new_phone, examine):
    host = new_phone()
    taps = play_now(shared_site, host)
    press(host, "Let friends join by a code")
    code = lobby.code_on(host)
    examine(host, "empty lobby")
    first = lobby.join(new_phone, shared_site, code, TWELVE[1])
    examine(first, "her link")
    for name in TWELVE[2:]:
        lobby.join(new_phone, shared_site, code, name).context.close()
    host.get_by_label("Add yourself").tap()
    lobby.add_by_hand(host, TWELVE[0], is_herself=True)
    examine(host, "full lobby")
    expect(host.locator(".just-submitted")).to_have_count(0)
    lobby.start(host, 12)
    assert taps.count == 5
    shows(first, "Keep score for my table")
    examine(first, "her seat")
    examine(host, "console")
    unfold(host, "Each table’s QR code")
    codes = host.locator(".table-code code").all_inner_texts()
    pads = [Pad(new_phone()) for _code in codes]
    for pad, table_code in zip(pads, codes, strict=True):
        lobby.type_the_code(pad.page, shared_site, table_code)
    for number in ROUNDS:
        for pad in pads:
            pad.says(f"Round {number}")
            if number > 1:
                pad.stay()
        for pad in pads[1:]:
            pad.tap(1, "two")
            pad.shows(2, 0)
        pads[0].tap(1, "bunco")
        for pad in pads:
            pad.confirm()
        shows(host, "3 of 3 have confirmed")
        press_when_steady(host, "End the night" if number == 6 else f"Start round {number + 1}")
    shows(host, "Most buncos")
    assert taps.count == 6 + len(ROUNDS)
    shows(first, "Most buncos")
    examine(first, "her results")
    press_when_steady(host, "Play again")
    press(first, "We’re playing again")
    shows(first, "Keep score for my table")


@pytest.mark.embedded
def test_a_family_of_four_on_a_tablet(start_site, new_phone, examine):
    site = start_site("--no-sample", embedded=True, env={"HEADTABLE_OPEN_SIGNUP": "on"})
    pad = Pad(tablet := new_phone(**TABLET))
    taps = play_now(site, tablet, ["Mom", "Dad", "Rosemarie", "Theo"])
    press(tablet, "Start the game")
    pad.tap(1, "one")
    pad.shows(1, 0)
    assert taps.count == 4
    examine(tablet, "pad")
    for number in ROUNDS:
        pad.says(f"Round {number} of 6")
        win_at_the_only_table(pad)
        go_on(pad)
    shows(tablet, "Most buncos")
    assert taps.count == 4 + 4 * len(ROUNDS)
    examine(tablet, "prizes")

    press_when_steady(tablet, "Keep this group")
    tablet.get_by_label("Your email").fill("mom@example.com")
    examine(tablet, "keep")
    press(tablet, "Send me a code")
    mail = site.mail_to("mom@example.com", "code")
    tablet.get_by_label("Six-digit code").fill(re.search(r"\b\d{6}\b", mail)[0])
    tablet.keyboard.press("Enter")
    tablet.get_by_label("What is your group called?").fill("Sunday Bunco")
    press(tablet, "Make it a club")
    shows(tablet, "Your club is ready")
    tablet.set_viewport_size({"width": 360, "height": 640})
    examine(tablet, "club")
    press(tablet, "Play now")
    expect(tablet.get_by_role("checkbox", checked=True)).to_have_count(4)
    examine(tablet, "regulars")
    press(tablet, "Start the game")
    pad.says("Round 1 of 6")
