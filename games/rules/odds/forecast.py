"""Estimates by simulation how long a night will take, and how often each prize is tied.

Whole nights would take too long to roll. So the engine plays a few hundred table-rounds, and nights
are put together by drawing from those, with the players shuffled into the seats each round.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil
from random import Random

from games.rules.cards import Card
from games.rules.entries import NONE_EACH
from games.rules.errors import RuleError, gettext_noop
from games.rules.house import HouseRules
from games.rules.leaders import Scores, leaders_of
from games.rules.named_rolls import HEAD_ROUNDS
from games.rules.odds.simulate import steps
from games.rules.prizes import Category, Prize
from games.rules.round import Round
from games.rules.seating import SEATS, team_of

MAX_PLAYERS = 200
SECONDS_A_ROLL = 3.6  # A round to 21 has about 50 rolls, and takes about 3 minutes.
SECONDS_TO_CHANGE_TABLES = 60
ROLLS = 25_000
LONGEST_ROUND = 500  # Rolls at each table: half an hour.
SEATS_FILLED = 120_000
MOST_NIGHTS = 600
CAN_TIE = [*(each for each in Category if each.startswith("most_")), Category.EVEN_RECORD]
CARD_FIELDS = 6

Figures = tuple[int, ...]  # One seat's round, in the order of a card's fields, then named rolls.


@dataclass(frozen=True, slots=True)
class Forecast:
    """Holds a night's length, and the share of `nights` simulated in which each category tied."""

    minutes: int
    nights: int
    ties: dict[Category, float]
    # The same for the house's own prizes, by position, where these nights can tell.
    prize_ties: dict[int, float] = field(default_factory=dict)


def forecast(
    rules: HouseRules,
    players: int,
    seed: str = "",
    prizes: Sequence[Prize] = (),
    round_seconds: int | None = None,
) -> Forecast:
    """Simulate nights of this many players, and return their length and how often prizes tie."""
    hers = {at: prize for at, prize in enumerate(prizes) if _can_be_simulated(prize)}
    watched = {*map(Prize, CAN_TIE), *hers.values()}
    rng = Random(seed)
    tables = ceil(players / SEATS)
    played, rolls = _table_rounds(rules, tables, rng, round_seconds)
    seconds = rolls / len(played) * SECONDS_A_ROLL + SECONDS_TO_CHANGE_TABLES
    nights = min(MOST_NIGHTS, ceil(SEATS_FILLED / (players * rules.rounds)))
    tied: Counter[Prize] = Counter()
    for _ in range(nights):
        rounds = [
            rng.sample([seat for table in rng.choices(played, k=tables) for seat in table], players)
            for _ in range(rules.rounds)
        ]
        scores = _scores(rounds, rules)
        tied.update(prize for prize in watched if _is_tied(prize, scores))
    return Forecast(
        round(seconds * rules.rounds / 60),
        nights,
        {category: tied[Prize(category)] / nights for category in CAN_TIE},
        {at: tied[prize] / nights for at, prize in hers.items()},
    )


def _can_be_simulated(prize: Prize) -> bool:
    """Return whether shuffled seats can tell how often it ties. They cannot for the head table."""
    by_count = prize.kind in (Category.MOST, Category.FEWEST, Category.EVEN_RECORD)
    return by_count and prize.about != HEAD_ROUNDS


def _scores(rounds: list[list[Figures]], rules: HouseRules) -> Scores:
    names, cards, extras = [each.name for each in rules.named_rolls], {}, {}
    for player, hers in enumerate(zip(*rounds, strict=True)):
        totals = list(map(sum, zip(*hers, strict=True)))
        cards[str(player)] = Card(*totals[:CARD_FIELDS])
        extras[str(player)] = dict(zip(names, totals[CARD_FIELDS:], strict=True))
    return Scores(cards, extras)


def _is_tied(prize: Prize, scores: Scores) -> bool:
    placed: list[str] = []
    for _place in range(1, prize.place):
        placed += leaders_of(prize, scores, without=placed)[:1]
    return len(leaders_of(prize, scores, without=placed)) > 1


def _table_rounds(
    rules: HouseRules, tables: int, rng: Random, round_seconds: int | None
) -> tuple[list[list[Figures]], int]:
    """Play rounds, and return each table's figures in each round, and the number of rolls."""
    played: list[list[Figures]] = []
    rolls = number = 0
    rolls_by_timer = round_seconds and ceil(round_seconds / SECONDS_A_ROLL)
    while rolls < ROLLS:
        number += 1
        ended = Round.begin(rules, number, range(1, tables + 1))
        for count, (_, round_) in enumerate(steps(ended, rng, rolls_by_timer)):
            if count > (LONGEST_ROUND + (rolls_by_timer or 0)) * tables:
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
                    *(table.counts.get(each.name, NONE_EACH)[at] for each in rules.named_rolls),
                )
                for at in range(SEATS)
            ]
            for table in ended.tables.values()
        ]
    return played, rolls
