"""Tests the prizes and the pots that real houses have."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.awards import decide
from games.rules.cards import Card
from games.rules.errors import RuleError
from games.rules.holders import Prop
from games.rules.prizes import Category, Pot, Prize, PrizeList, TieBreak, divide
from tests.games.rules.dice_words import BAR

MOST, FEWEST, DRAW = Category.MOST, Category.FEWEST, Category.DRAW


def on_points(place, **more):
    return Prize(MOST, of="points", place=place, **more)


def decided(prizes, points, given=None, one_each=False, **more):
    """Return each prize as its verdict and letters. The players are A, B, C and so on."""
    cards = {chr(65 + at): Card(wins=at, losses=6 - at, points=n) for at, n in enumerate(points)}
    prize_list = PrizeList(tuple(prizes), one_each=one_each)
    decisions = decide(prize_list, cards, Prop(), "seed", given or {}, **more)
    return [f"{each.verdict} {''.join(each.players)}".strip() for each in decisions]


def test_places_go_in_order_however_they_are_listed():
    prizes = [on_points(3), on_points(2), Prize(Category.MOST_POINTS)]
    assert decided(prizes, [90, 80, 70, 60]) == ["given C", "given B", "given A"]


def test_a_place_waits_while_an_earlier_one_is_tied_and_then_goes_to_its_loser():
    prizes, points = [on_points(1), on_points(2)], [90, 90, 70]
    assert decided(prizes, points) == ["tied AB", "waiting"]
    assert decided(prizes, points, {0: ["B"]})[1] == "given A"


def test_both_who_split_a_place_have_taken_it():
    prizes = [on_points(1, amount=10, tie=TieBreak.SPLIT), on_points(2)]
    assert decided(prizes, [90, 90, 70]) == ["given AB", "given C"]


def test_second_place_is_second_even_with_no_prize_for_first():
    assert decided([on_points(2)], [90, 80, 70]) == ["given B"]


def test_a_count_back_for_the_fewest_points_goes_to_the_worst_record():
    assert decided([Prize(FEWEST, of="points", tie=TieBreak.COUNT_BACK)], [5, 5, 9]) == ["given A"]


def test_three_draws_go_to_three_who_won_nothing():
    prizes = [*[Prize(DRAW, empty_handed=True)] * 3, on_points(1)]
    assert sorted(decided(prizes, [90, 80, 70, 60])) == [f"given {each}" for each in "ABCD"]


def test_a_draw_among_the_empty_handed_waits_for_the_hosts_choice():
    prizes = [Prize(Category.CHOSEN), Prize(DRAW, empty_handed=True)]
    assert decided(prizes, [9, 8]) == ["unclaimed", "waiting"]
    assert decided(prizes, [9, 8], {0: ["A"]})[1] == "given B"


def test_a_prop_stays_with_its_holder_under_one_prize_each():
    prizes, holders = [on_points(1), Prize(Category.LAST, of="minis")], {1: Prop(("A",))}
    assert decided(prizes, [9, 8], one_each=True, holders=holders) == ["given A", "given A"]


def test_a_picking_order_lists_everyone_and_is_nobodys_one_prize():
    prizes = [Prize(Category.ORDER, of="points", lowest_first=True), on_points(1)]
    assert decided(prizes, [8, 9, 7], one_each=True) == ["given CAB", "given B"]


def test_a_small_night_leaves_a_prize_out_and_keeps_its_money():
    prizes = (on_points(1, share=50), on_points(2, amount=1000, min_players=12))
    assert PrizeList(prizes, stake=500).pot(8, "") == Pot(4000, (2000, None), kitty=2000)
    assert decided([on_points(1, min_players=3)], [9, 8]) == ["left_out"]


@pytest.mark.parametrize(("players", "kitty", "short"), [(12, 0, 0), (14, 1200, 0), (10, 0, 1200)])
def test_twelve_pay_six_dollars_for_four_fixed_prizes(players, kitty, short):
    amounts = (2500, 2000, 1500, 1200)
    prize_list = PrizeList(tuple(Prize(DRAW, amount=each) for each in amounts), stake=600)
    assert prize_list.pot(players, "") == Pot(600 * players, amounts, kitty, short)


def test_shares_of_100_percent_leave_fixed_amounts_outside_unless_the_house_says_otherwise():
    prizes = (Prize(DRAW, amount=1000), Prize(DRAW, share=100))
    assert PrizeList(prizes, 400).pot(12, "") == Pot(4800, (1000, 4800), outside=1000)
    assert PrizeList(prizes, 400, amounts_from_pot=True).pot(12, "") == Pot(4800, (1000, 3800))


rewards = st.builds(Prize, st.just(DRAW), share=st.integers(0, 16)) | st.builds(
    Prize, st.just(DRAW), amount=st.integers(0, 5000), min_players=st.integers(0, 20)
)


@settings(max_examples=200)
@given(st.lists(rewards, max_size=6), st.integers(1, 999), st.integers(0, 30), st.booleans())
def test_every_pot_adds_up_to_the_cent(prizes, stake, players, from_pot):
    pot = PrizeList(tuple(prizes), stake, amounts_from_pot=from_pot).pot(players, str(stake))
    paid = sum(filter(None, pot.amounts))
    assert stake * players + pot.outside + pot.short == paid + pot.kitty
    assert min(pot.kitty, pot.short) == 0


@given(st.integers(1, 98), st.integers(1, 999), st.integers(2, 30), st.text(max_size=2))
def test_a_whole_pot_is_divided_as_it_always_was(share, stake, players, seed):
    shares = [share, 1, 99 - share]
    prize_list = PrizeList(tuple(Prize(DRAW, share=each) for each in shares), stake)
    assert prize_list.amounts(players, seed) == divide(stake * players, shares, f"{seed}/pot")


@pytest.mark.parametrize(
    ("prize", "reason"),
    [
        (Prize(MOST), "of is missing"),
        (Prize(MOST, of="triples"), "of must be one of"),
        (Prize(Category.MOST_WINS, of="points"), "not for a count or a roll of your choice"),
        (Prize(DRAW, place=2), "can have a place"),
        (Prize(Category.FIRST, of="buncos", prop="Hat"), "can have a prop"),
        (Prize(Category.ORDER, of="wins", amount=5), "cannot pay money"),
        (Prize(DRAW, amount=5, gift="Hat", tie=TieBreak.SPLIT), "gift cannot be split"),
    ],
)
def test_a_prize_that_makes_no_sense_is_refused(prize, reason):
    with pytest.raises(RuleError, match=reason):
        prize.check(BAR)
