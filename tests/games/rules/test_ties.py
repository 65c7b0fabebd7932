"""Tests how a tied table is decided."""

from dataclasses import replace

import pytest

from games.rules.errors import RuleError
from games.rules.house import AfterBell
from games.rules.table import Phase
from tests.games.rules.dice_words import BAR, TOURNAMENT, play

HEAD_RINGS = (1, "bunco/1")
STOP_THEN_GO_AROUND = replace(TOURNAMENT, after_bell=AfterBell.STOP)


def test_the_higher_die_wins_and_the_scores_stand():
    table = play(BAR, (2, "two/1 two/2"), HEAD_RINGS, (2, "off/33 off/25")).table(2)
    assert (table.winner, table.score) == (2, (2, 2))


def test_a_roll_off_may_name_only_its_winner():
    assert play(BAR, HEAD_RINGS, (2, {"type": "roll_off", "winner": 1})).table(2).winner == 1


@pytest.mark.parametrize(
    ("entries", "reason"),
    [
        ("off/44 one/1", "only another roll-off"),
        ("off/41 one/2", "already decided"),
        ("off/41 off/14", "already decided"),
        ("one/1 off/14", "Only a tied table"),
        ("confirm", "is tied"),
    ],
)
def test_what_a_tie_forbids(entries, reason):
    with pytest.raises(RuleError, match=reason):
        play(BAR, HEAD_RINGS, (2, entries))


def test_a_turn_cut_short_resumes_as_the_first_of_the_go_around():
    cut_short = ((2, "123 234 123"), HEAD_RINGS)
    three_turns = play(STOP_THEN_GO_AROUND, *cut_short, (2, "123 234 234 234")).table(2)
    assert (three_turns.phase, three_turns.roller) == (Phase.GOING_AROUND, 1)
    assert play(STOP_THEN_GO_AROUND, *cut_short, (2, "123 234 234 234 234")).table(2).winner == 2


def test_the_goal_stops_nothing_in_a_go_around():
    table = play(STOP_THEN_GO_AROUND, "bell", (1, "111 234 111 123 234 234 234")).table(1)
    assert (table.score, table.winner, table.buncos) == ((21, 22), 2, (1, 1, 0, 0))


def test_a_table_that_is_still_level_goes_round_again():
    table = play(STOP_THEN_GO_AROUND, "bell", (2, "234 234 234 234 123 234")).table(2)
    assert (table.phase, table.winner) == (Phase.GOING_AROUND, None)


def test_under_go_around_only_a_dice_table_may_not_roll_off():
    assert play(TOURNAMENT, (2, "one/1 one/2"), HEAD_RINGS, (2, "off/61")).table(2).winner == 1
    with pytest.raises(RuleError, match="by going around"):
        play(TOURNAMENT, HEAD_RINGS, (2, "234 off/61"))


def test_a_tied_tally_table_keeps_tallying():
    assert play(TOURNAMENT, (2, "one/1 one/2"), HEAD_RINGS, (2, "one/2")).table(2).winner == 2
