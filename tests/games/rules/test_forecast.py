"""Tests the forecast of a night's length and ties."""

from dataclasses import replace
from math import comb

import pytest

from games.rules.errors import RuleError
from games.rules.odds.forecast import forecast
from games.rules.prizes import Category
from tests.games.rules.dice_words import BUNNY, TIARA


def test_one_table_matches_the_exact_length_of_a_round():
    assert forecast(BUNNY, 4).minutes == pytest.approx(18 * (49.86 * 3.6 + 60) / 60, rel=0.05)


def test_rounds_are_shorter_when_any_table_can_ring():
    assert forecast(TIARA, 24).minutes < 0.75 * forecast(BUNNY, 24).minutes


def test_ties_for_most_wins_match_twelve_players_tossing_coins():
    chance = [comb(18, wins) / 2**18 for wins in range(19)]
    alone = sum(12 * chance[wins] * sum(chance[:wins]) ** 11 for wins in range(19))
    assert forecast(BUNNY, 12).ties[Category.MOST_WINS] == pytest.approx(1 - alone, abs=0.07)


def test_a_round_that_might_never_end_is_refused():
    with pytest.raises(RuleError, match="Lower the goal"):
        forecast(replace(BUNNY, goal=1000, wipeout=True, targets=(2,)), 4)
