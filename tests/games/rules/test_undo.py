"""Tests undoing entries."""

from dataclasses import replace

import pytest

from games.rules.entries import write_entry
from games.rules.errors import RuleError
from tests.games.rules.dice_words import BAR, TIARA, TOURNAMENT, log_of, more


def filed(log):
    return [write_entry(line.entry)["type"] for line in log.for_night_file()]


def test_any_tap_of_a_tally_can_be_undone():
    assert log_of(BAR, (2, "mini/1 one/2 two/1")).undo(2, "1").round.table(2).score == (2, 1)


def test_undoing_the_entry_that_rang_takes_the_bell_back():
    log = log_of(BAR, (1, "bunco/1"), (2, "one/1")).undo(1, "1")
    assert not log.round.bell_rung
    assert more(log, (1, "one/2")).round.table(1).score == (0, 1)


def test_undoing_an_earlier_tap_that_the_goal_needed_takes_the_bell_back():
    assert not log_of(BAR, (1, "one/1 " + "mini/1 " * 4)).undo(1, "1").round.bell_rung


def test_undoing_a_tap_that_the_goal_did_not_need_leaves_the_bell():
    log = log_of(BAR, (1, "one/1 bunco/1")).undo(1, "1")
    assert log.round.bell_rung
    assert filed(log) == ["tally"]


@pytest.mark.parametrize(
    ("rules", "since"),
    [(TIARA, "bunco/2"), (BAR, "one/1 confirm"), (BAR, "off/33"), (TOURNAMENT, "123")],
)
def test_a_bell_that_the_room_has_acted_on_stays_where_it_rang(rules, since):
    log = log_of(rules, (1, "bunco/1"), (2, since)).undo(1, "1")
    assert log.round.bell_rung
    assert filed(log)[0] == "bell"


def test_the_hosts_bell_is_never_taken_back_by_a_table():
    assert log_of(BAR, "bell", (1, "bunco/1")).undo(1, "1").round.bell_rung


def test_a_dice_table_is_owed_nothing_once_the_bell_is_taken_back():
    log = log_of(TOURNAMENT, (2, "123"), (1, "111")).undo(1, "2")
    assert more(log, (2, "234 234 234")).round.table(2).roller == 4


def test_a_table_with_every_entry_undone_may_choose_another_way():
    assert more(log_of(BAR, (2, "123")).undo(2, "1"), (2, "two/2")).round.table(2).score == (0, 2)


@pytest.mark.parametrize(
    "entries", ["234 123", "wipeout/1 one/1", "one/1 confirm", "one/1 one/2 off/12"]
)
def test_an_entry_that_later_ones_depend_on_is_undone_after_them(entries):
    log = log_of(replace(TOURNAMENT, wipeout=True), "bell", (2, entries), target=2)
    with pytest.raises(RuleError, match="later entries first"):
        log.undo(2, "1")


def test_a_table_cannot_undo_anothers_entry():
    with pytest.raises(RuleError, match="not one that counts at this table"):
        log_of(BAR, (2, "one/1")).undo(3, "1")


RESULT = {"type": "result", "winner": 2}


def test_undoing_a_result_brings_back_what_it_replaced():
    log = log_of(BAR, (1, "one/2 bunco/1"), (1, RESULT)).undo(1, "3")
    assert (log.round.table(1).score, filed(log)) == ((21, 1), ["tally", "tally"])


def test_a_result_stays_if_the_bell_that_it_hid_was_taken_back():
    log = log_of(TIARA, (1, "bunco/1"), (1, RESULT), (2, "bunco/1")).undo(2, "3")
    assert not log.round.bell_rung
    with pytest.raises(RuleError, match="bell has changed"):
        log.undo(1, "2")
