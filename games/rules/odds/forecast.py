"""Estimates by simulation how long a night will take, and how often each prize is tied.

Whole nights would take too long to roll. So the engine plays a few hundred table-rounds, and nights
are put together by drawing from those, with the players shuffled into the seats each round.
"""

from collections import Counter
from dataclasses import dataclass
from math import ceil
from random import Random

from games.rules.cards import Card
from games.rules.errors import RuleError, gettext_noop
from games.rules.house import HouseRules
from games.rules.odds.simulate import steps
from games.rules.prizes import Category, leaders
from games.rules.round import Round
from games.rules.seating import SEATS, team_of

MAX_PLAYERS = 200
SECONDS_A_ROLL = 3.6  # A round to 21 has about 50 rolls, and takes about 3 minutes.
SECONDS_TO_CHANGE_TABLES = 60
ROLLS = 25_000
LONGEST_ROUND = 500  # Rolls at each table: half an hour.
SEATS_FILLED = 120_000
MOST_NIGHTS = 600
CAN_TIE = [each for each in Category if each not in (Category.DRAW, Category.LAST_BUNCO)]

Figures = tuple[int, ...]  # One seat's round, in the order of a card's fields.


@dataclass(frozen=True, slots=True)
class Forecast:
    """Holds a night's length, and the share of `nights` simulated in which each category tied."""

    minutes: int
    nights: int
    ties: dict[Category, float]


def forecast(rules: HouseRules, players: int, seed: str = "") -> Forecast:
    """Simulate nights of this many players, and return their length and how often prizes tie."""
    rng = Random(seed)
    tables = ceil(players / SEATS)
    played, rolls = _table_rounds(rules, tables, rng)
    seconds = rolls / len(played) * SECONDS_A_ROLL + SECONDS_TO_CHANGE_TABLES
    nights = min(MOST_NIGHTS, ceil(SEATS_FILLED / (players * rules.rounds)))
    tied: Counter[Category] = Counter()
    for _ in range(nights):
        rounds = [
            rng.sample([seat for table in rng.choices(played, k=tables) for seat in table], players)
            for _ in range(rules.rounds)
        ]
        cards = {
            str(player): Card(*map(sum, zip(*hers, strict=True)))
            for player, hers in enumerate(zip(*rounds, strict=True))
        }
        tied.update(category for category in CAN_TIE if len(leaders(category, cards)) > 1)
    minutes = round(seconds * rules.rounds / 60)
    return Forecast(minutes, nights, {category: tied[category] / nights for category in CAN_TIE})


def _table_rounds(rules: HouseRules, tables: int, rng: Random) -> tuple[list[list[Figures]], int]:
    """Play rounds, and return each table's figures in each round, and the number of rolls."""
    played: list[list[Figures]] = []
    rolls = number = 0
    while rolls < ROLLS:
        number += 1
        ended = Round.begin(rules, number, range(1, tables + 1))
        for count, (_, round_) in enumerate(steps(ended, rng)):
            if count > LONGEST_ROUND * tables:
                reason = gettext_noop("A round could take more than half an hour. Lower the goal.")
                raise RuleError("too_long", reason)
            ended, rolls = round_, rolls + 1
        played += [
            [
                (
                    table.winner == team_of(at + 1),
                    table.winner != team_of(at + 1),
                    table.buncos[at],
                    table.minis[at],
                    table.wipeouts[at],
                    table.score[team_of(at + 1) - 1],
                )
                for at in range(SEATS)
            ]
            for table in ended.tables.values()
        ]
    return played, rolls
