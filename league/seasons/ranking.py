"""Rank players from their cards, without using the database."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from heapq import heappush, heappushpop
from typing import Generic, NamedTuple, TypeVar

from league.seasons.scheme import Scheme, TieBreak

Who = TypeVar("Who", bound=Hashable)
MOST_DAYS_IN_A_RACE = 40


class Figures(NamedTuple):
    wins: int = 0
    losses: int = 0
    buncos: int = 0
    points: int = 0


@dataclass(frozen=True, slots=True)
class Played(Generic[Who]):
    """This is one night's cards.

    A person has two only if she was merged and then took two seats.
    """

    day: date
    venue: str
    cards: Sequence[tuple[Who, Figures]]

    @property
    def rounds(self) -> int:
        """Return how many rounds the night had, or 0 if its losses were not recorded."""
        known = any(card.losses for _who, card in self.cards)
        return max(card.wins + card.losses for _who, card in self.cards) if known else 0


class Line(NamedTuple):
    """A line is what one night gave one person."""

    day: date
    venue: str
    wins: int
    losses: int
    buncos: int
    place: int
    points: int
    counts: bool = True


@dataclass(frozen=True, slots=True)
class Row(Generic[Who]):
    who: Who
    lines: Sequence[Line]
    adjustment: int
    points: int
    rank: int | None = None  # None until she has played the minimum.
    previous_rank: int | None = None  # Before the latest day's play.

    def total(self, figure: str) -> int:
        return sum(getattr(line, figure) for line in self.lines)


BREAKS: dict[str, Callable[[Sequence[Line]], int]] = {
    TieBreak.WINS: lambda lines: sum(line.wins for line in lines),
    TieBreak.BUNCOS: lambda lines: sum(line.buncos for line in lines),
    TieBreak.NIGHTS: len,
    TieBreak.LOSSES: lambda lines: -sum(line.losses for line in lines),
    TieBreak.BEST_NIGHT: lambda lines: max((line.points for line in lines), default=0),
}


def placings(cards: Iterable[tuple[Who, Figures]]) -> dict[Who, tuple[int, Figures]]:
    """Return each person's place in one night, with her card.

    Places go by wins and then buncos, or by points where no wins were recorded. Equals share a
    place.
    """
    cards = list(cards)
    has_wins = any(card.wins for _who, card in cards)

    def merit(card: Figures) -> tuple[int, int]:
        return card.wins if has_wins else card.points, card.buncos

    placed: dict[Who, tuple[int, Figures]] = {}
    places: dict[tuple[int, int], int] = {}
    for who, card in sorted(cards, key=lambda each: (merit(each[1]), each[1]), reverse=True):
        if who not in placed:
            placed[who] = places.setdefault(merit(card), len(placed) + 1), card
    return placed


def rank_players(
    scheme: Scheme, nights: Sequence[Played[Who]], adjustments: Mapping[Who, int]
) -> list[Row[Who]]:
    """Return the table's rows by rank, with the unranked last. `nights` must be in order."""
    lines: dict[Who, list[Line]] = defaultdict(list, {who: [] for who in adjustments})
    for night in nights:
        for who, (place, card) in placings(night.cards).items():
            points = scheme.per_night + scheme.per_win * card.wins + scheme.per_bunco * card.buncos
            points += scheme.per_card_point * card.points + sum(scheme.placing[place - 1 : place])
            lines[who].append(Line(night.day, night.venue, *card[:3], place, points))
    earlier = {
        who: [each for each in hers if each.day < nights[-1].day] for who, hers in lines.items()
    }
    before = _ranked(scheme, {who: hers for who, hers in earlier.items() if hers}, adjustments)
    ranks = {row.who: row.rank for row in before}
    return [
        replace(row, previous_rank=ranks.get(row.who))
        for row in _ranked(scheme, lines, adjustments)
    ]


def _ranked(
    scheme: Scheme, lines: Mapping[Who, list[Line]], adjustments: Mapping[Who, int]
) -> list[Row[Who]]:
    merits = []
    for who, hers in lines.items():
        best = set(sorted(range(len(hers)), key=lambda at: -hers[at].points)[: scheme.best])
        marked = [
            line if at in best else line._replace(counts=False) for at, line in enumerate(hers)
        ]
        adjustment = adjustments.get(who, 0)
        row = Row(who, marked, adjustment, adjustment + sum(hers[at].points for at in best))
        breaks = (BREAKS[each](hers) for each in scheme.tie_breaks)
        merits.append(((int(len(hers) >= scheme.minimum), row.points, *breaks), row))
    merits.sort(key=lambda each: each[0], reverse=True)
    ranks: dict[tuple[int, ...], int] = {}
    return [
        replace(row, rank=ranks.setdefault(merit, position) if merit[0] else None)
        for position, (merit, row) in enumerate(merits, 1)
    ]


def race(
    scheme: Scheme, rows: Sequence[Row[Who]], days: Sequence[date]
) -> tuple[list[date], list[list[int]]]:
    """Return a sample of the days, always with the last, and each row's points after each.

    Adjustments are added on the last day.
    """
    days = sorted(set(days))
    step = -(-len(days) // MOST_DAYS_IN_A_RACE) or 1
    days = days[::-step][::-1]
    courses = []
    for row in rows:
        best: list[int] = []
        course, total, at = [], 0, 0
        for day in days:
            while at < len(row.lines) and row.lines[at].day <= day:
                points, at = row.lines[at].points, at + 1
                if scheme.best and len(best) == scheme.best:
                    total -= heappushpop(best, points)
                else:
                    heappush(best, points)
                total += points
            course.append(total + (row.adjustment if day == days[-1] else 0))
        courses.append(course)
    return days, courses
