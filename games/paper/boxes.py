"""Says which counts a house's paper cards have a box for, and reads and changes them by name."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import NamedTuple

from core.crypto import digest
from games.nights import models
from games.nights.house import House
from games.nights.house.words import count_heading
from games.rules.cards import Card, Extras, count_of
from games.rules.entries import MAX_COUNT, MAX_SCORE
from games.rules.house import MAX_SETS, MAX_TARGETS
from games.rules.named_rolls import COUNTS, HEAD_ROUNDS
from games.rules.prizes import OF_A_COUNT, TieBreak

ALWAYS = ("wins", "losses", "buncos")
BESIDE_A_NAME = 4  # The boxes that fit a phone in one row.
MOST = {
    **dict.fromkeys(("wins", "losses", HEAD_ROUNDS), MAX_SETS * MAX_TARGETS),
    "points": MAX_SCORE,
}


@dataclass(frozen=True, slots=True)
class Figures:
    """Holds all that is on one player's card. `extras` has no count of zero."""

    card: Card = field(default_factory=Card)
    extras: Extras = field(default_factory=dict)

    @classmethod
    def stored(cls, row: models.Card) -> "Figures":
        return cls(row.card).changed(row.extras)

    def count(self, of: str) -> int:
        return count_of(of, self.card, self.extras)

    def changed(self, counts: Mapping[str, int]) -> "Figures":
        """Return the figures with these counts replaced, and every other one kept."""
        usual = asdict(self.card).keys()
        card = replace(self.card, **{of: count for of, count in counts.items() if of in usual})
        extras = {**self.extras, **counts}
        return Figures(card, {of: n for of, n in extras.items() if n and of not in usual})


class Box(NamedTuple):
    of: str  # The count, by the word that a prize uses for it.
    heading: str

    @property
    def name(self) -> str:
        """Return the start of its fields' names. A roll's own name may have any character."""
        return field_name(self.of)

    @property
    def most(self) -> int:
        return MOST.get(self.of, MAX_COUNT)


def field_name(of: str) -> str:
    return of if of in COUNTS else f"roll_{digest(of)[:8]}"


def boxes_for(
    house: House, saved: Collection[Figures] = (), also: Collection[str] = ()
) -> list[Box]:
    """Return a box for each count that the house keeps or needs, or that is on a card already.

    Counts take time to copy, so minis, points and rounds at the head table are asked for only if
    they decide a prize or a tie, or are named in `also`.
    """
    prizes, named = house.prizes.prizes, [each.name for each in house.rules.named_rolls]
    wanted = {*ALWAYS, *also, *named, *(each.about for each in prizes if each.kind in OF_A_COUNT)}
    if any(each.tie is TieBreak.COUNT_BACK for each in prizes):
        wanted.add("points")
    if house.rules.wipeout:
        wanted.add("wipeouts")
    return [
        Box(of, count_heading(of, house.customs))
        for of in (*COUNTS, *named)
        if of in wanted or any(each.count(of) for each in saved)
    ]


def in_rows(boxes: list[Box]) -> list[list[Box]]:
    """Split boxes into even rows that each fit a printed card."""
    rows = -(-len(boxes) // BESIDE_A_NAME)
    size = -(-len(boxes) // rows)
    return [boxes[at : at + size] for at in range(0, len(boxes), size)]
