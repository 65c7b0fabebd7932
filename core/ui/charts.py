"""Lay out small line and bar charts, which `ui/chart.html` draws as SVG."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from math import ceil, floor, log10

from core.ui.dates import Place, short_date, short_month

# Within the template's viewBox, of 340 by 190.
LEFT, RIGHT, TOP, BOTTOM = 44, 332, 10, 164
MOST_PERIODS = 26
WIDEST_BAR = 36


@dataclass(frozen=True, slots=True)
class Series:
    label: str
    values: Sequence[int]


@dataclass(frozen=True)
class Chart:
    """A chart has lines or stacked bars. `shown` formats a value, as money for instance."""

    title: str
    labels: Sequence[str]
    series: Sequence[Series]
    as_bars: bool = False
    shown: Callable[[int], str] = str

    def _scale(self) -> range:
        """Return round numbers for the vertical axis that take in every value, and zero."""
        columns = list(zip(*(each.values for each in self.series), strict=True))
        high = max((sum(each) if self.as_bars else max(each) for each in columns), default=0)
        low = min((0, *map(min, columns)))
        rough = max((max(high, 0) - low) / 4, 1)
        step = next(
            each for by in (1, 2, 5, 10) if (each := by * 10 ** floor(log10(rough))) >= rough
        )
        return range(floor(low / step) * step, max(ceil(high / step), 1) * step + 1, step)

    def _heights(self) -> Callable[[int], float]:
        scale = self._scale()
        return lambda value: BOTTOM - (BOTTOM - TOP) * (value - scale[0]) / (scale[-1] - scale[0])

    def _x(self, at: int) -> float:
        return LEFT + (RIGHT - LEFT) * (at + 0.5) / len(self.labels)

    def grid(self) -> list[tuple[str, str]]:
        """Return the height and the label of each horizontal rule."""
        height = self._heights()
        return [(f"{height(value):.1f}", self.shown(value)) for value in self._scale()]

    def ends(self) -> list[tuple[str, str, str]]:
        """Return the first and last labels, each with its position and its text anchor."""
        if len(self.labels) == 1:
            return [(f"{self._x(0):.1f}", "middle", self.labels[0])]
        return [(str(LEFT), "start", self.labels[0]), (str(RIGHT), "end", self.labels[-1])]

    def paths(self) -> list[str]:
        """Return the SVG path of each series."""
        return list(self._bars() if self.as_bars else self._lines())

    @property
    def legend_path(self) -> str:
        """Return the SVG path that stands for a series in the legend: a block or a line."""
        return "M8 1h12v10H8z" if self.as_bars else "M2 6h24"

    def _lines(self) -> Iterator[str]:
        height = self._heights()
        for each in self.series:
            points = (
                f"{self._x(at):.1f} {height(value):.1f}" for at, value in enumerate(each.values)
            )
            yield f"M{' L'.join(points)} h0"  # So that a lone point still shows, as a dot.

    def _bars(self) -> Iterator[str]:
        height, below = self._heights(), [0] * len(self.labels)
        width = min(0.7 * (RIGHT - LEFT) / len(self.labels), WIDEST_BAR)
        for each in self.series:
            yield "".join(
                f"M{self._x(at) - width / 2:.1f} {height(below[at]):.1f}"
                f"V{height(below[at] + value):.1f}h{width:.1f}V{height(below[at]):.1f}z"
                for at, value in enumerate(each.values)
                if value
            )
            below = [low + value for low, value in zip(below, each.values, strict=True)]

    def rows(self) -> list[tuple[str, list[str]]]:
        """Return each label with its formatted values, for the table under the chart."""
        return [
            (label, [self.shown(each.values[at]) for each in self.series])
            for at, label in enumerate(self.labels)
        ]


def periods(days: Sequence[date], place: Place | None) -> list[tuple[str, list[int]]]:
    """Group ordered days by day, month or year, whichever is the finest that fits a chart.

    Each group is its label and its indexes in `days`.
    """
    groups: dict[tuple[int, ...], list[int]] = {}
    for parts, written in ((3, short_date), (2, short_month), (1, None)):
        groups = {}
        for at, day in enumerate(days):
            groups.setdefault((day.year, day.month, day.day)[:parts], []).append(at)
        if len(groups) <= MOST_PERIODS or parts == 1:
            return [
                (written(days[each[0]], place) if written else str(key[0]), each)
                for key, each in groups.items()
            ]
    return []


def summed(label: str, values: Sequence[int], by: Sequence[tuple[str, list[int]]]) -> Series:
    """Return a series that adds up the values in each of the groups that `periods` gave."""
    return Series(label, [sum(values[at] for at in places) for _label, places in by])
