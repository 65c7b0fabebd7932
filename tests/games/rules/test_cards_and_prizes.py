"""Tests what goes on a card, and who leads each prize category."""

from dataclasses import replace

import pytest

from games.rules.cards import Card, last_buncos, round_cards
from games.rules.house import GhostCredit
from games.rules.leaders import leaders
from games.rules.prizes import Category
from tests.games.rules.dice_words import BAR, play, seated


def test_the_team_gets_the_points_and_the_roller_gets_the_bunco():
    cards = round_cards(play(BAR, (1, "mini/2 bunco/3"), tables=1), seated("ABCD"))
    assert cards == {
        "A": Card(wins=1, points=21),
        "B": Card(losses=1, minis=1, points=5),
        "C": Card(wins=1, buncos=1, points=21),
        "D": Card(losses=1, points=5),
    }


@pytest.mark.parametrize(
    ("credit", "buncos", "holders"),
    [(GhostCredit.PARTNER, 1, [{"E"}, {"D"}]), (GhostCredit.NOBODY, 0, [{"E"}])],
)
def test_a_ghosts_bunco_goes_where_the_house_says(credit, buncos, holders):
    round_ = play(replace(BAR, ghost_credit=credit), (2, "bunco/1"), (1, "bunco/2"), tables=2)
    seating = seated("A.CD", "EFGH")
    assert round_cards(round_, seating)["D"] == Card(wins=1, buncos=buncos, points=21)
    assert last_buncos(round_, seating) == holders


def test_each_table_has_one_last_bunco_and_the_rounds_latest_comes_last():
    round_ = play(BAR, (2, "bunco/1"), (3, "bunco/1"), (2, "bunco/2"))
    assert last_buncos(round_, seated("ABCD", "EFGH", "IJKL")) == [{"I"}, {"F"}]


CARDS = {
    "bo": Card(wins=2, losses=2, buncos=1, points=40),
    "Cy": Card(wins=3, losses=1, buncos=1, points=61),
    "Ana": Card(wins=1, losses=3, points=12),
    "Hostess": Card(),
}


@pytest.mark.parametrize(
    ("category", "expected"),
    [
        (Category.MOST_BUNCOS, ["Cy", "bo"]),
        (Category.MOST_WINS, ["Cy"]),
        (Category.MOST_LOSSES, ["Ana"]),
        (Category.MOST_MINIS, []),
        (Category.MOST_POINTS, ["Cy"]),
        (Category.EVEN_RECORD, ["bo"]),
        (Category.LAST_BUNCO, ["bo"]),
    ],
)
def test_leaders(category, expected):
    assert leaders(category, CARDS, last_bunco={"bo"}) == expected


def test_a_draw_can_go_to_anyone_who_played_and_follows_its_seed():
    draws = [leaders(Category.DRAW, CARDS, seed=str(seed)) for seed in range(40)]
    assert {name for (name,) in draws} == {"Ana", "Cy", "bo"}
    assert leaders(Category.DRAW, CARDS, seed="7") == draws[7]
