"""Nights with one tablet, with one phone, with no printer, and with a host who plays."""

import pytest
from playwright.sync_api import expect

from tests.journeys.few_devices import (
    TABLET,
    TABLET_ON_ITS_SIDE,
    at_table,
    close_round,
    go_on,
    press_when_steady,
    tap_bunco,
    tap_winners,
    win_at_the_only_table,
)
from tests.journeys.pad import Pad
from tests.journeys.steps import press, shows, unfold
from tests.names import name_of

LONG = ["Maximiliana Featherstonehaugh", "Bernadette-Louise O’Callaghan"]


def boxes_of_keys(page):
    return [each.bounding_box() for each in page.locator("#keys-1 button, #undo").all()]


def is_on_screen(locator):
    expect(locator).to_be_in_viewport(ratio=0.99)


def test_one_tablet_goes_from_round_to_round_and_on_to_the_prizes(room_for, examine):
    room = room_for([*LONG, "Cy Diaz", "Di Evans", "Eve Fox"], targets=[1, 2, 3])
    room.staff("POST", f"{room.path}night/", {"players": "booked", "odd_numbers": "sit_out"})
    pad = Pad(page := room.phone(room.table(1)["url"], **TABLET_ON_ITS_SIDE))
    phone = room.pad(1)
    pad.says("sits out")
    keys = boxes_of_keys(page)
    win_at_the_only_table(pad)
    pad.says("Round 2 starts in")
    examine(page, "won")
    examine(phone.page, "won on a phone")
    assert boxes_of_keys(page) == keys
    pad.says("Round 2 of 3")  # With no tap.
    pad.says("new seat")
    examine(page, "round 2")
    phone.says("Round 2 of 3")
    examine(phone.page, "round 2 on a phone")
    assert boxes_of_keys(page) == keys

    press_when_steady(page, "Back to round 1")
    pad.shows(21, 0)
    expect(page.locator("#soon")).to_be_hidden()
    for _each in ("the confirmation", "the bunco"):
        pad.undo()
    pad.shows(0, 0)
    win_at_the_only_table(pad, 2)
    go_on(pad)
    for number in (2, 3):
        pad.says(f"Round {number} of 3")
        win_at_the_only_table(pad)
        go_on(pad)
    shows(page, "Most wins")
    examine(page, "prizes")
    shows(phone.page, "Everyone’s cards")
    assert room.night["status"] == "finished"


def test_going_on_waits_for_the_signal_and_is_stopped_by_undo(room_for):
    room = room_for(4).start()
    pad = room.pad(1)
    win_at_the_only_table(pad)
    pad.says("Round 2 starts in")
    pad.undo()
    expect(pad.page.locator("#soon")).to_be_hidden()
    pad.confirm()
    pad.says("Round 2 starts in")
    pad.page.context.set_offline(True)
    go_on(pad)
    pad.says("Taps waiting: 1")
    expect(pad.page.locator("#undo")).to_be_disabled()
    assert room.night["round"] == 1
    pad.page.context.set_offline(False)
    pad.says("Round 2 of 6")
    assert room.night["round"] == 2


@pytest.mark.parametrize("size", [(768, 1024), (1024, 768), (1366, 650), (1920, 1080)])
def test_the_pad_fills_a_large_screen(room_for, look, size):
    rolls = [{"name": "Snake eyes", "dice": [1, 1, 2]}]
    room = room_for([*LONG, "Cy Diaz", "Di Evans"], wipeout=True, targets=[2], named_rolls=rolls)
    width, height = size
    page = room.start().host(viewport={"width": width, "height": height})
    press(page, "score")
    Pad(page).says("Find your seats")
    look(page, f"{width}")
    box = page.locator(".pad").bounding_box()
    assert (box["width"], round(box["height"])) == size
    for part in ("#undo", "#start", "#team-2 .pad-score", "#host"):
        is_on_screen(page.locator(part))


def test_a_hosts_tablet_ends_where_ties_are_settled(room_for, look):
    page = room_for(4, targets=[1]).start().host(**TABLET)
    press(page, "score")
    win_at_the_only_table(pad := Pad(page))
    pad.says("The prizes come up in")
    look(page, "won")
    go_on(pad)
    press_when_steady(page, "Roll off on screen")
    expect(page.locator(".roll-off")).to_be_visible()


def test_one_phone_runs_a_room_that_scores_on_paper(room_for, examine):
    room = room_for([*LONG, *map(name_of, range(10))], targets=[1, 2, 3]).start()
    host = room.host()
    examine(host, "console")
    press(host, "Enter winners from paper")
    shows(host, "Table 3")
    tap_winners(host, [1, 2])
    for _twice in range(2):
        tap_bunco(host, 1)
    at_table(host, 1).get_by_role("button", name="one less").tap()
    shows(host, "2 of 3")
    examine(host, "winners")
    press(host, "Save and start round 2")
    shows(host, "Check table 3")
    examine(host, "one is missing")
    at_table(host, 3).get_by_role("radio").first.tap()
    close_round(host, 1, 3)
    expect(host.locator(".calls li")).to_have_count(3)
    examine(host, "seats")

    unfold(host, "A mistake in the last round?")
    press_when_steady(host, "Go back to round 1")
    shows(host, "3 of 3")
    expect(at_table(host, 1).locator(".counted b")).to_have_text("1")
    close_round(host, 1, 3)

    # The third table has found a phone. What she has tapped stays as its news comes in.
    tap_winners(host, [2, 2])
    room.enter(3, type="tally", score="two", team=2)
    press(host, "Ring the bell on the pads")
    expect(at_table(host, 3).get_by_role("radio").last).to_be_checked()
    close_round(host, 2, 3)

    press(host, "Bunco")
    shows(host, "Tables keep score on paper")
    examine(host, "console on paper")
    press(host, "Enter round 3’s winners")
    tap_winners(host, [1, 1, 1])
    close_round(host, 3, 3)
    shows(host, "Most buncos: 1")


def test_a_host_who_plays_has_her_step_above_a_pad_that_follows_her(room_for, examine):
    room = room_for(8, targets=[1, 2]).start()
    her = room.names(2)[0]
    host = room.host()
    unfold(host, "Each table’s QR code")
    expect(host.locator(".table-code code")).to_have_count(2)
    examine(host, "codes")
    press(host, "I am playing too")
    shows(host, "Which player are you?")
    examine(host, "which player")
    press(host, her)
    pad = Pad(host)
    pad.says("Table 2")
    keys = boxes_of_keys(host)
    expect(host.locator("#host-step")).to_have_text("Ring the starting bell")
    examine(host, "before the bell")
    press_when_steady(host, "Ring the starting bell")
    pad.says("The bell rings at 21")
    pad.tap(1, "two")
    room.bunco(1)
    pad.confirm()
    pad.says("1 of 2 confirmed")
    room.enter(1, type="confirm")
    pad.says("2 of 2 confirmed")
    examine(host, "all confirmed")
    assert boxes_of_keys(host) == keys
    expect(room.pad(2).page.locator("#host")).to_have_count(0)

    asks_for_her_step = host.locator("#host").get_attribute("data-url")
    with host.expect_event("requestfailed", lambda each: asks_for_her_step in each.url):
        host.context.set_offline(True)
    press_when_steady(host, "Start round 2")
    pad.says("did not reach the site")
    host.context.set_offline(False)
    press_when_steady(host, "Start round 2")
    pad.says("You are at table 1")
    pad.tap(1, "bunco")
    pad.says("Waiting for table 2")
    examine(host, "waiting")
    room.enter(2, type="totals", score=[9, 4])
    press_when_steady(host, "End the night and give prizes")
    shows(host, "Results")


def test_each_main_step_is_in_reach_with_160_players(room_for, look):
    room = room_for(160, targets=[1, 2])
    host = room.host("night/drawn-cards/")

    def finds(name, page=None, role="button"):
        if page is not None:
            host.goto(f"{room.site.url}{room.manage}{page}")
        is_on_screen(host.get_by_role(role, name=name).first)
        look(host, name)

    finds("Start the night with these seats")
    finds("Save the cards and give prizes", "paper/cards/")
    finds("Start the night with 160 players", "")
    tablet = room.host("", **TABLET_ON_ITS_SIDE)  # The button is beside the list.
    is_on_screen(tablet.get_by_role("button", name="Start the night with 160 players"))
    tablet.close()
    press(host, "Start the night with 160 players")
    shows(host, "Round 1 of 2")
    finds("Ring the starting bell")
    finds("Back to the game", "", "link")
    finds("Add her to the game", "night/players/")
    finds("Table 1", "night/codes/", "heading")
    finds("Skip to the winners", "night/scores/", "link")
    press(host, "Skip to the winners")
    tap_winners(host, [1] * 20)
    finds("Save and start round 2")
    tap_winners(host, [1] * 40)
    close_round(host, 1, 2)
    room.play_round()
    finds("End the night and give prizes", "night/")
    host.get_by_role("link", name="Download every score").scroll_into_view_if_needed()
    finds("End the night and give prizes")
    press_when_steady(host, "End the night and give prizes")
    shows(host, "Results")
    finds("Skip to corrections", role="link")
