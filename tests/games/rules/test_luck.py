"""Tests the figures for luck."""

from random import Random

import pytest

from games.rules.cards import round_cards
from games.rules.dice import Outcome, outcome_of
from games.rules.entries import Result, Roll, Tally
from games.rules.house import GhostCredit, HouseRules
from games.rules.log import Line, Log
from games.rules.odds.luck import buncos_for_points, expected_buncos, luck_in_buncos, luck_in_wins
from games.rules.odds.simulate import play_round
from games.rules.round import Round
from games.rules.seating import Seating

RULES = HouseRules()
TABLE = Seating((("Ana", "Bo", "Cy", None),))


def expected(*entries, rules=RULES):
    log = Log.of(Round.begin(rules, 2, [1]), (Line(each, 1) for each in entries))
    return expected_buncos(log, TABLE)


def test_at_a_dice_table_it_is_her_own_rolls_over_216():
    rolls = [Roll((2, 1, 3)), Roll((1, 3, 4)), Roll((1, 3, 4))]
    assert expected(*rolls) == pytest.approx({"Ana": 2 / 216, "Bo": 1 / 216, "Cy": 0})


def test_at_a_tally_table_it_is_half_her_teams_scoring_rolls_over_96_or_all_beside_a_ghost():
    tallies = [Tally(Outcome.ONE, 1), Tally(Outcome.TWO, 2)]
    assert expected(*tallies) == pytest.approx({"Ana": 1 / 192, "Cy": 1 / 192, "Bo": 1 / 96})
    uncredited = HouseRules(
        ghost_credit=next(each for each in GhostCredit if each is not GhostCredit.PARTNER)
    )
    assert expected(*tallies, rules=uncredited)["Bo"] == pytest.approx(1 / 192)


def test_a_score_gives_a_bunco_for_each_151_points_and_a_bare_winner_gives_nothing():
    # Of 216 rolls, 75 score 1, 15 score 2, 5 score 5 and one scores 21.
    assert expected(Result(1, (302, 0)))["Ana"] == pytest.approx(1)
    assert expected(Result(1)) == expected(Result(1, (21, 0)), rules=HouseRules(wipeout=True)) == {}


def test_over_many_rounds_each_way_of_counting_agrees_with_the_buncos_rolled():
    rng, rolled, by_rolls, by_tallies, by_points = Random(7), 0, 0, 0, 0
    for _ in range(1500):
        log = play_round(Round.begin(RULES, 1, [1]), rng)
        rolls = [each.entry for each in log.lines if isinstance(each.entry, Roll)]
        rolled += sum(card.buncos for card in round_cards(log.round, TABLE).values())
        by_rolls += sum(expected_buncos(log, TABLE).values())
        by_tallies += (
            sum(outcome_of(each.dice, 1, RULES) is not Outcome.MISS for each in rolls) / 96
        )
        by_points += 2 * buncos_for_points(sum(log.round.table(1).score), RULES, 1)
    assert [by_rolls, by_tallies, by_points] == pytest.approx([rolled] * 3, abs=3 * rolled**0.5)


def test_the_share_of_players_who_are_less_lucky():
    assert [luck_in_wins(wins, 2 - wins) for wins in range(3)] == pytest.approx(
        [1 / 8, 1 / 2, 7 / 8]
    )
    assert luck_in_wins(5000, 5000) == pytest.approx(0.5)
    assert luck_in_buncos(0, 1) == pytest.approx(0.3679 / 2, abs=1e-4)
