"""Tests what each roll scores."""

from dataclasses import replace

import pytest

from games.rules.errors import RuleError
from tests.games.rules.dice_words import BAR, BUNNY, play

WIPEOUTS = replace(BUNNY, wipeout=True)


@pytest.mark.parametrize(
    ("dice", "points", "next_roller"),
    [("346", 0, 2), ("334", 0, 2), ("524", 1, 1), ("252", 2, 1), ("444", 5, 1), ("222", 21, 1)],
)
def test_a_roll_scores_and_keeps_or_passes_the_dice(dice, points, next_roller):
    table = play(replace(BUNNY, goal=50), (2, dice), target=2).table(2)
    assert (table.score, table.roller) == ((points, 0), next_roller)


def test_at_the_bar_a_mini_scores_and_ends_the_turn():
    table = play(BAR, (2, "444 124")).table(2)
    assert table.score == (5, 1)
    assert table.minis == (1, 0, 0, 0)


def test_the_dice_pass_left_and_come_round_again():
    table = play(BAR, (2, "234 234 123 234 112 234 123")).table(2)
    assert (table.score, table.roller) == ((2, 2), 1)


def test_houses_set_their_own_points():
    rules = replace(BUNNY, bunco_points=25, mini_points=0, goal=30)
    round_ = play(rules, (1, "111 666"))
    assert round_.table(1).score == (25, 0)
    assert round_.table(1).minis == (1, 0, 0, 0)
    assert not round_.bell_rung


def test_a_wipeout_zeroes_the_team_and_is_not_a_mini():
    table = play(WIPEOUTS, (2, "225 345 234 345 333 111"), target=2).table(2)
    assert table.score == (0, 1)
    assert (table.wipeouts, table.minis, table.roller) == ((0, 0, 1, 0), (0, 0, 1, 0), 4)


def test_three_ones_are_a_bunco_when_rolling_for_ones():
    assert play(WIPEOUTS, (2, "111")).table(2).buncos == (1, 0, 0, 0)


def test_three_ones_are_a_mini_without_wipeouts():
    assert play(BUNNY, (2, "111"), target=2).table(2).score == (5, 0)


@pytest.mark.parametrize(("rules", "target"), [(BUNNY, 2), (WIPEOUTS, 1)])
def test_a_wipeout_cannot_be_tallied_where_no_roll_is_one(rules, target):
    with pytest.raises(RuleError, match="No roll is a wipeout"):
        play(rules, (2, "wipeout/1"), target=target)


def test_a_tallied_wipeout_zeroes_the_seats_team():
    assert play(WIPEOUTS, (2, "two/1 two/2 wipeout/4"), target=3).table(2).score == (2, 0)


def test_each_set_starts_the_targets_over():
    rules = replace(BAR, sets=2, targets=(6, 6, 3))
    assert [rules.target(number) for number in range(1, rules.rounds + 1)] == [6, 6, 3, 6, 6, 3]
