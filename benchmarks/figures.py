"""Hold the figures that a benchmark gives, and show them."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil

MEMORY = "Idle memory, MiB"


@dataclass(frozen=True)
class Figure:
    """A figure is one measurement, with its target if it has one.

    A target is for the ratio to `against`. With `is_absolute` it is for the value itself.
    """

    what: str
    value: float
    against: float | None = None
    at_least: float | None = None
    at_most: float | None = None
    is_absolute: bool = False
    is_for_both: bool = False  # Its target holds for an embedded site too.

    @property
    def outcome(self) -> float | None:
        if self.is_absolute:
            return self.value
        return self.value / self.against if self.against else None

    @property
    def is_missed(self) -> bool:
        if (outcome := self.outcome) is None:
            return False
        return outcome < (self.at_least or 0) or outcome > (self.at_most or outcome)

    def __str__(self) -> str:
        text = _number(self.value)
        if self.against:
            text += f" against {_number(self.against)}: {self.value / self.against:.2f}×"
        if self.outcome is None and (self.at_least or self.at_most):
            text += " (not compared)"
        elif self.at_least or self.at_most:
            target = f"≥ {self.at_least}" if self.at_least else f"≤ {self.at_most}"
            text += f" ({'MISSES' if self.is_missed else 'meets'} {target})"
        return text


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def percentile(values: Sequence[float], rank: float) -> float:
    return sorted(values)[ceil(len(values) * rank / 100) - 1]


def say(progress: object) -> None:
    print(progress, file=sys.stderr, flush=True)


def held_against(figure: Figure, earlier: Sequence[Figure]) -> Figure:
    """Return an embedded figure, set against the peer's earlier one.

    The peer runs once, beside the servers, and only memory has a target.
    """
    peer = next((each.against for each in earlier if each.what == figure.what), None)
    figure = replace(figure, against=figure.against or peer)
    keeps_target = figure.what == MEMORY or figure.is_for_both
    return figure if keeps_target else replace(figure, at_least=None, at_most=None)


def table(figures: Mapping[str, Sequence[Figure]]) -> str:
    cells: dict[str, dict[str, Figure]] = {}
    for way, measured in figures.items():
        for each in measured:
            cells.setdefault(each.what, {})[way] = each
    rows = [["", *figures], ["---"] * (len(figures) + 1)]
    rows += [[what, *(str(row.get(way, "")) for way in figures)] for what, row in cells.items()]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
