"""Tests grabs, named rolls and a bunco that rings, where the worked nights cannot: in undoing."""

from dataclasses import replace

import pytest

from games.rules.errors import RuleError
from games.rules.holders import Prop, as_phones_know, in_the_latest_round, who_rolled
from games.rules.movement.moves import move, reseat
from games.rules.movement.roster import Roster
from games.rules.named_rolls import NamedRoll
from games.rules.odds.forecast import forecast
from games.rules.prizes import Category, Prize
from games.rules.table import Phase
from tests.games.rules.dice_words import BAR, TOURNAMENT, log_of, play, seated

RINGING = replace(BAR, bunco_rings=True)
NAMING = replace(
    BAR, wipeout=True, named_rolls=(NamedRoll("Run", (1, 2, 3)), NamedRoll("Fuzzy", (1, 1, 1)))
)


def test_undoing_the_bunco_that_rang_takes_the_bell_back():
    log = log_of(RINGING, (2, "bunco/1"))
    assert log.round.bell_rung
    assert not log.undo(2, "1").round.bell_rung


def test_another_tables_bunco_holds_the_bell():
    log = log_of(RINGING, (2, "bunco/1"), (3, "bunco/2")).undo(2, "1")
    assert log.round.bell_rung
    assert not log.undo(3, "2").round.bell_rung


def test_the_roller_of_a_bunco_that_rings_plays_what_she_is_owed():
    round_ = play(replace(TOURNAMENT, bunco_rings=True), (2, "111"))
    assert round_.table(2).phase is Phase.OWED


def test_a_results_bunco_never_rings_and_that_of_totals_does():
    counts = {"score": [21, 3], "buncos": [1, 0, 0, 0]}
    assert not play(RINGING, (2, {"type": "result", "winner": 1, **counts})).bell_rung
    assert play(RINGING, (2, {"type": "totals", **counts})).bell_rung


def test_undoing_a_bunco_takes_its_grab_away_too():
    log = log_of(replace(BAR, grab_points=2), (2, "bunco/1+12 one/2"))
    assert log.round.table(2).score == (23, 5)
    assert log.undo(2, "1").round.table(2).score == (0, 1)


def test_a_named_roll_is_undone_out_of_order_unless_it_wiped_out():
    log = log_of(NAMING, (2, "Run/1 Fuzzy/2 two/1"), target=3)
    assert log.undo(2, "1").round.table(2).named == (("Fuzzy", (0, 1, 0, 0)),)
    with pytest.raises(RuleError, match="later entries first"):
        log.undo(2, "2")


def test_phones_know_the_order_of_rolls_only_within_a_table():
    seating = seated("ABCD", "EFGH", "IJKL")
    one = who_rolled("Run", play(NAMING, (2, "Run/1 Run/2")), seating)
    two = who_rolled("Run", play(NAMING, (2, "Run/3 Run/4"), (3, "Run/1")), seating)
    assert as_phones_know([[], one, two, []], last=False) == Prop(("E",))
    assert as_phones_know([one, two, []], last=True) == Prop(("H", "I"), certain=False)
    assert in_the_latest_round([one, two, []]) == Prop(("G", "H", "I"))


def test_a_leaver_does_not_split_the_other_pair_at_the_head_table():
    rules, first = replace(BAR, head_keeps_partners=True), seated("ABCD", "EFGH")
    moved = move([first], [1, 1], rules, Roster(tuple("ABCDEFGH")), "seed")
    now = reseat(moved, [first], Roster(tuple("ABCDFGHZ")), "seed", rules)
    assert frozenset("AC") in now.partnerships()


def test_the_forecast_follows_the_timer_and_the_houses_own_prizes():
    prizes = [Prize(Category.FIRST, of="buncos"), Prize(Category.MOST, of="Run")]
    timed = forecast(NAMING, 12, prizes=prizes, round_seconds=45)
    assert timed.minutes in range(9, 12)  # Six rounds of 45 seconds, and a minute for each move.
    assert list(timed.prize_ties) == [1]
    assert 0.2 < timed.prize_ties[1] < 0.8
