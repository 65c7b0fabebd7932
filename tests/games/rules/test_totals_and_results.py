"""Tests totals from paper, and the host's results."""

from dataclasses import replace

import pytest

from games.rules.errors import RuleError
from games.rules.round import Bunco
from tests.games.rules.dice_words import BAR, log_of, play


def totals(*score, **counts):
    return {"type": "totals", "score": list(score), **counts}


def result(winner, **fields):
    return {"type": "result", "winner": winner, **fields}


def test_totals_close_a_table_with_no_bell():
    round_ = play(BAR, (2, totals(30, 4)))
    assert (round_.table(2).winner, round_.bell_rung) == (1, False)


@pytest.mark.parametrize(("score", "rings"), [((21, 3), True), ((20, 3), False)])
def test_the_head_tables_totals_ring_only_at_the_goal(score, rings):
    assert play(BAR, (1, totals(*score))).bell_rung is rings


def test_tied_totals_roll_off_with_no_bell():
    assert play(BAR, (2, totals(9, 9)), (2, "off/12")).table(2).winner == 2


def test_totals_must_cover_their_buncos_and_minis_unless_there_are_wipeouts():
    short = totals(25, 0, buncos=[1, 0, 0, 0], minis=[0, 0, 1, 0])
    with pytest.raises(RuleError, match="Team 1 has 25, but its buncos and minis are worth 26"):
        play(BAR, (2, short))
    assert play(replace(BAR, wipeout=True), (2, short)).table(2).winner == 1


@pytest.mark.parametrize(
    ("first", "second"),
    [("123", "one/1"), ("one/1", "123"), ("one/1", totals(1, 0)), (totals(1, 0), totals(0, 1))],
)
def test_a_table_is_scored_one_way_and_has_one_set_of_totals(first, second):
    with pytest.raises(RuleError, match=r"whole round|already in"):
        play(BAR, (2, first), (2, second))


def test_a_result_never_rings():
    round_ = play(BAR, (1, result(1, score=[21, 0])))
    assert (round_.table(1).winner, round_.bell_rung) == (1, False)


def test_a_result_replaces_the_tables_entries_but_not_the_bell_that_they_rang():
    log = log_of(BAR, (2, "bunco/4"), (1, "bunco/1"), (1, result(2)))
    assert (log.round.table(1).buncos, log.round.table(1).has_score) == ((0, 0, 0, 0), False)
    assert log.round.buncos == (Bunco(2, (4,)),)
    assert [type(line.entry).__name__ for line in log.for_night_file()] == [
        "Tally",
        "Bell",
        "Result",
    ]


def test_a_results_winner_may_be_level_but_not_behind():
    assert play(BAR, (2, result(2, score=[7, 7]))).table(2).winner == 2
    with pytest.raises(RuleError, match="lower score"):
        play(BAR, (2, result(2, score=[8, 7])))


def test_nothing_follows_a_result():
    with pytest.raises(RuleError, match="only entry"):
        play(BAR, (2, result(1)), (2, "one/2"))
