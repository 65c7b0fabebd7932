"""Checks the exact figures for a head table that stops on 21.

A mini is worth 5 and keeps the turn. Each figure is worked out by putting rolls through the engine,
from every state that a table can be in.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from games.rules.entries import Roll
from games.rules.house import HouseRules
from games.rules.table import Table

ROLLS = [Roll(dice) for dice in product(range(1, 7), repeat=3)]


def table_at(score=(0, 0), turns=0):
    return Table(HouseRules(), target=4, number=1, score=score, turns=turns)


def test_what_the_216_rolls_score():
    scores = Counter(table_at().enter(roll).score[0] for roll in ROLLS)
    assert scores == {0: 120, 1: 75, 2: 15, 5: 5, 21: 1}


def test_an_average_turn():
    after = [table_at().enter(roll) for roll in ROLLS]
    rolls = Fraction(len(ROLLS), sum(table.turns for table in after))
    assert rolls == Fraction(9, 5)
    assert rolls * Fraction(sum(table.score[0] for table in after), len(ROLLS)) == Fraction(
        151, 120
    )


@cache
def kinds_of_roll():
    """Return one roll for each distinct effect on a table, with its chance."""
    by_effect = {}
    for roll in ROLLS:
        after = table_at().enter(roll)
        by_effect.setdefault((after.score, after.turns), []).append(roll)
    return [(rolls[0], len(rolls) / len(ROLLS)) for rolls in by_effect.values()]


@cache
def outlook(score):
    """Work out what lies ahead, for each team to roll.

    That is the rolls to come, and the chances of a bunco ending and of a team 1 win.
    """
    known, passes = [], 0
    for turns in (0, 1):
        figures = [1, 0, 0]
        for roll, chance in kinds_of_roll():
            after = table_at(score, turns).enter(roll)
            if after.turns > turns:
                passes = chance
                continue
            ended = (0, sum(after.buncos), after.winner == 1)
            then = ended if after.rings else outlook(after.score)[turns]
            figures = [so_far + chance * each for so_far, each in zip(figures, then, strict=True)]
        known.append(figures)
    # A miss hands the same score to the other team: x = a + passes * y, and y = b + passes * x.
    return [
        [(own + passes * other) / (1 - passes**2) for own, other in zip(*pair, strict=True)]
        for pair in (known, known[::-1])
    ]


def test_an_average_round():
    rolls, ends_on_a_bunco, first_team_wins = outlook((0, 0))[0]
    assert rolls == pytest.approx(49.860, abs=0.0005)
    assert ends_on_a_bunco * 100 == pytest.approx(23.083, abs=0.0005)
    assert first_team_wins * 100 == pytest.approx(51.767, abs=0.0005)
