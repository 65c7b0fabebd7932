"""Tests who gets each prize."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules.awards import decide, roll_off
from games.rules.cards import Card
from games.rules.errors import RuleError
from games.rules.holders import Prop
from games.rules.presets import BUNNY
from games.rules.prizes import Category, Prize, PrizeList, TieBreak, divide

CARDS = {
    "A": Card(wins=4, losses=2, buncos=2, points=90),
    "B": Card(wins=4, losses=2, buncos=1, points=99),
    "C": Card(wins=2, losses=4, buncos=1, points=70),
    "D": Card(wins=2, losses=4, buncos=1, points=60),
}
BUNCOS, WINS = Prize(Category.MOST_BUNCOS), Prize(Category.MOST_WINS)


def decided(*prizes, one_each=False, prop=None, given=None, seed="s"):
    decisions = decide(
        PrizeList(prizes, one_each=one_each), CARDS, prop or Prop(), seed, given or {}
    )
    return [f"{each.verdict} {''.join(each.players)}".strip() for each in decisions]


@pytest.mark.parametrize(
    ("category", "tie", "expected"),
    [
        (Category.MOST_WINS, TieBreak.ROLL_OFF, "tied AB"),
        (Category.MOST_WINS, TieBreak.SPLIT, "given AB"),
        (Category.MOST_WINS, TieBreak.COUNT_BACK, "given A"),
        (Category.MOST_LOSSES, TieBreak.COUNT_BACK, "given D"),
        (Category.MOST_MINIS, TieBreak.SPLIT, "unclaimed"),
    ],
)
def test_each_way_to_settle_a_tie(category, tie, expected):
    assert decided(Prize(category, amount=10, tie=tie)) == [expected]


def test_with_one_prize_each_leaders_are_found_again_but_the_prop_stays():
    prizes = (BUNCOS, WINS, Prize(Category.LAST_BUNCO))
    assert decided(*prizes, one_each=True, prop=Prop(("A",))) == ["given A", "given B", "given A"]


def test_a_prize_waits_only_for_a_tie_that_could_change_it():
    losses = Prize(Category.MOST_LOSSES)
    assert decided(WINS, losses, BUNCOS, one_each=True) == ["tied AB", "tied CD", "waiting"]
    assert decided(WINS, BUNCOS, one_each=True, given={0: ["A"]}) == ["tied AB", "tied BCD"]
    assert decided(WINS, BUNCOS, one_each=True, given={0: ["B"]}) == ["tied AB", "given A"]


def test_a_draw_among_the_empty_handed_follows_every_other_prize():
    draw = Prize(Category.DRAW, empty_handed=True)
    assert decided(draw, WINS) == ["waiting", "tied AB"]
    draws = {decided(draw, BUNCOS, WINS, given={2: ["B"]}, seed=str(n))[0] for n in range(30)}
    assert draws == {"given C", "given D"}


def test_no_tie_break_guesses_which_tables_bunco_came_last():
    split = Prize(Category.LAST_BUNCO, amount=10, tie=TieBreak.SPLIT)
    assert decided(split, prop=Prop(("A", "C"), certain=False)) == ["tied AC"]
    assert decided(split, prop=Prop(("A", "C"))) == ["given AC"]


def test_a_roll_off_goes_to_the_highest_dice_and_favours_nobody():
    wins = Counter()
    for seed in range(900):
        winner, dice = roll_off("ABC", Random(seed))
        assert winner == max(dice, key=dice.get)
        wins[winner] += 1
    assert all(250 < count < 350 for count in wins.values())


@given(
    st.integers(0, 10**7), st.lists(st.integers(1, 60), min_size=1, max_size=6), st.text(max_size=3)
)
def test_dividing_loses_no_cent(amount, weights, seed):
    parts, whole = divide(amount, weights, seed), sum(weights)
    assert sum(parts) == amount
    assert all(
        abs(got * whole - amount * each) < whole for got, each in zip(parts, weights, strict=True)
    )


def test_a_pot_sits_beside_gifts_and_fixed_amounts():
    mixed = PrizeList((*BUNNY.prizes.prizes, WINS, Prize(Category.DRAW, amount=2)), stake=5)
    assert mixed.times(100).amounts(12, "s") == [2400, 1800, 900, 900, None, 200]


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: PrizeList((Prize(Category.DRAW, share=60),) * 2, stake=5), "at most, not 120%"),
        (lambda: PrizeList((Prize(Category.DRAW, share=100),)), "puts into the pot"),
        (lambda: Prize(Category.MOST_WINS, tie=TieBreak.SPLIT), "gift cannot be split"),
    ],
)
def test_prizes_that_cannot_work_are_refused(make, reason):
    with pytest.raises(RuleError, match=reason):
        make()
