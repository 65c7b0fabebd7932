"""Test that each chance is as likely as any other."""

from collections import Counter
from random import Random

import pytest

from games.draws import odds
from games.draws.chances import Bowl
from games.draws.odds import Stake, pick
from tests.games.draws.gala import picking

DRAWS = 20_000
UNLIKELY = 16.27  # Fair draws among four people pass this chi-square once in a thousand seeds.


def chi_square(stakes, chances):
    """Draw many times, and return how far the wins are from what these chances should give."""
    wins, total = Counter(pick(stakes)[0].player.name for _ in range(DRAWS)), sum(chances.values())
    assert wins.keys() <= chances.keys()
    due = {name: DRAWS * count / total for name, count in chances.items()}
    return sum((wins[name] - each) ** 2 / each for name, each in due.items())


@pytest.fixture
def stakes(gala, monkeypatch):
    """Sell 3, 6, 12 and 30 chances, and reserve 30 more that are never paid for."""
    monkeypatch.setattr(odds.secrets, "randbelow", Random(18).randrange)
    for name, bundles in {"Ana": 1, "Bo": 2, "Cy": 4, "Di": 10}.items():
        gala.comes(name, chances=bundles)
    gala.books("Ed", chances=10)
    return Bowl(gala.raffle).stakes(None)


BOUGHT = {"Ana": 3, "Bo": 6, "Cy": 12, "Di": 30}


def test_wins_follow_the_chances_that_were_paid_for(stakes):
    assert chi_square(stakes, BOUGHT) < UNLIKELY


@pytest.mark.parametrize("weigh", [lambda _chances: 1, lambda chances: chances + 1])
def test_control_the_same_test_fails_an_unfair_weighting(stakes, weigh):
    unfair = [Stake(each.player, each.ticket, weigh(each.loose)) for each in stakes]
    assert chi_square(unfair, BOUGHT) > UNLIKELY


def test_each_number_is_exactly_one_chance():
    stakes = [Stake("Ana", None, 2), Stake("Bo", None, 1, 1, 3), Stake("Cy", None, 0, 1, 2)]
    picked = Counter()
    for number in range(8):
        with picking(number):
            stake, was_loose = pick(stakes)
        picked[stake.player, was_loose] += 1
    assert picked == {("Ana", True): 2, ("Bo", True): 1, ("Bo", False): 3, ("Cy", False): 2}
