"""Find figures that are allowed, but look like typing mistakes."""

from dataclasses import dataclass
from datetime import date
from statistics import median_low

from league.imports.nights import Results

ROOM_FOR_LUCK = 12


@dataclass(frozen=True, slots=True)
class UnlikelyFigure:
    name: str
    day: date
    count: int
    usual: int


def find_unlikely_figures(results: Results) -> list[UnlikelyFigure]:
    """Return the figures that are far above the usual for their night.

    Each is compared with its own night, since nights differ in length.
    """
    found = []
    for day, cards in results.nights.items():
        for figure in ("wins", "losses", "buncos"):
            counts = {who: getattr(card, figure) for who, card in cards.items()}
            usual = median_low(counts.values())
            found += [
                UnlikelyFigure(who.name, day, count, usual)
                for who, count in counts.items()
                if count > 2 * usual + ROOM_FOR_LUCK
            ]
    return found
