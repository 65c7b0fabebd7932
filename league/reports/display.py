"""Present a venue's figures as charts, and as rows for a spreadsheet."""

from collections.abc import Iterator, Sequence
from functools import partial

from django.utils.translation import gettext as _

from core.sheets.writing import Cell
from core.ui.charts import Chart, periods, summed
from core.ui.money import format_money, major_units
from core.venues.models import Venue
from league.reports.figures import NightFigures

COUNTS = ("seats", "booked", "came", "no_shows", "new", "returning", "prizes")
MONEY = ("takings", "prize_money")


def _labels() -> dict[str, str]:
    return {
        "seats": _("Seats"),
        "booked": _("Booked"),
        "came": _("Came"),
        "no_shows": _("No-shows"),
        "empty": _("Empty seats"),
        "new": _("New"),
        "returning": _("Returning"),
        "prizes": _("Prizes given"),
        "takings": _("Takings"),
        "prize_money": _("Prize money"),
    }


def charts(nights: Sequence[NightFigures], venue: Venue) -> list[Chart]:
    """Return the report's charts, leaving out any whose values are all zero."""
    by, labels = periods([each.day for each in nights], venue), _labels()

    def chart(title: str, *names: str) -> Chart:
        series = [
            summed(labels[name], [getattr(each, name) for each in nights], by) for name in names
        ]
        shown = partial(format_money, of=venue) if names[0] in MONEY else str
        return Chart(title, [label for label, _places in by], series, as_bars=True, shown=shown)

    every = [
        chart(_("How full the nights were"), "came", "no_shows", "empty"),
        chart(_("Returning and new players"), "returning", "new"),
        *(chart(labels[name], name) for name in ("takings", "prizes", "prize_money")),
    ]
    return [each for each in every if any(any(series.values) for series in each.series)]


def totals(nights: Sequence[NightFigures]) -> dict[str, int]:
    return {name: sum(getattr(each, name) for each in nights) for name in (*COUNTS, *MONEY)}


def sheet_rows(nights: Sequence[NightFigures], currency: str) -> Iterator[list[Cell]]:
    labels = _labels()
    yield [
        _("Date"),
        _("Night"),
        *(labels[name] for name in COUNTS),
        *(f"{labels[name]} ({currency})" for name in MONEY),
    ]
    for each in nights:
        money = (major_units(getattr(each, name), currency) for name in MONEY)
        yield [each.day.isoformat(), each.title, *(getattr(each, name) for name in COUNTS), *money]
