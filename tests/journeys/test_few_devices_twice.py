"""Nights with few devices, when the signal drops, a page is left, or a step is taken back."""

from playwright.sync_api import expect

from tests.journeys.few_devices import (
    TABLET,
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


def team_at(page, number, team):
    return at_table(page, number).get_by_role("radio").nth(team - 1)


def test_the_rooms_winners_outlast_a_lost_signal_and_a_visit_to_the_console(room_for, examine):
    room = room_for(12, targets=[1, 2]).start()
    host = room.host("night/scores/")
    tap_winners(host, [1, 2, 2])
    tap_bunco(host, 1)
    host.context.set_offline(True)
    press(host, "Save and start round 2")
    expect(host.locator("#lost")).to_be_in_viewport()
    examine(host, "no signal")
    host.context.set_offline(False)

    press(host, "Bunco")
    shows(host, "Ring the starting bell")
    room.enter(3, type="totals", score=[9, 4])
    press(host, "Enter winners from paper")
    shows(host, "3 of 3")
    expect(at_table(host, 1).locator(".counted b")).to_have_text("1")
    expect(team_at(host, 2, 2)).to_be_checked()
    expect(team_at(host, 3, 1)).to_be_checked()  # The table's own result is the newer one.
    close_round(host, 1, 2)
    shows(host, "0 of 3")
    tap_winners(host, [1, 1, 1])
    close_round(host, 2, 2)
    shows(host, "Most buncos: 1")


def test_a_second_phone_follows_the_round_and_a_winner_is_changed_afterward(room_for):
    room = room_for(8, targets=[1, 2]).start()
    host, cohost = room.host("night/scores/"), room.host("night/scores/")
    tap_winners(cohost, [2])
    tap_winners(host, [1, 1])
    host.get_by_role("button", name="Save and start round 2").dblclick()
    for page in (host, cohost):
        shows(page, "Round 2 of 2")
        shows(page, "0 of 2")
    expect(host.locator(".flash")).to_have_count(0)

    unfold(host, "A mistake in the last round?")
    press_when_steady(host, "Go back to round 1")
    for page in (host, cohost):
        shows(page, "Round 1 of 2")
        expect(team_at(page, 1, 1)).to_be_checked()
    climbers = room.names(2)[1::2]
    expect(host.locator(".just-submitted")).to_have_count(0)
    tap_winners(host, [1, 2])
    close_round(host, 1, 2)
    assert set(climbers) < set(room.names(1))


def test_unlikely_buncos_are_asked_about_and_then_saved(room_for):
    host = room_for(8, targets=[1, 2]).start().host("night/scores/")
    tap_winners(host, [1, 1])
    for _each in range(6):
        tap_bunco(host, 2)
    press(host, "Save and start round 2")
    shows(host, "Are these figures right?")
    press_when_steady(host, "Save them as they are")
    shows(host, "Round 2 of 2")


def test_the_tablet_returns_to_its_pad_when_the_end_of_the_night_is_undone(room_for):
    room = room_for(4, targets=[1]).start()
    pad = Pad(page := room.phone(room.table(1)["url"], **TABLET))
    win_at_the_only_table(pad)
    go_on(pad)
    shows(page, "Everyone’s cards")
    host = room.host()
    press(host, "Undo the end of the night")
    shows(host, "Undo the end of this night?")
    press_when_steady(host, "Undo the end")
    pad.shows(21, 0)
    expect(page.locator("#soon")).to_be_hidden()
    for _each in ("the confirmation", "the bunco"):
        pad.undo()
    win_at_the_only_table(pad, 2)
    go_on(pad)
    shows(page, "Everyone’s cards")
    assert room.table(1)["score"] == [0, 21]


def test_a_round_that_was_won_with_no_signal_goes_on_when_it_is_back(room_for):
    room = room_for(4).start()
    pad = room.pad(1)
    pad.says("Find your seats")
    pad.page.context.set_offline(True)
    pad.tap(1, "bunco")
    pad.says("Taps waiting: 1")
    pad.page.context.set_offline(False)
    pad.confirm()
    pad.says("Round 2 starts in")
    pad.page.context.set_offline(True)
    pad.says("Taps waiting: 1")
    room.next()  # The host has gone on meanwhile, so the pad's own step must not count as well.
    pad.page.context.set_offline(False)
    pad.says("Round 2 of 6")
    expect(pad.page.locator("main")).not_to_contain_text("Taps waiting", use_inner_text=True)
    assert room.night["round"] == 2
