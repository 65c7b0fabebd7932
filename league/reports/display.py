"""Present a venue's figures as charts, and as rows for a spreadsheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from django.utils.translation import gettext as _

from core.sheets.writing import Cell
from core.ui.charts import Chart, periods, summed
from core.ui.money import format_money, major_units
from core.venues.models import Venue
from league.reports.figures import NightFigures

COUNTS = ("seats", "booked", "came", "no_shows", "new", "returning", "prizes")
MONEY = ("takings", "prize_money")


@dataclass(frozen=True, slots=True)
class Currency:
    """A currency, with the locale that its amounts are written in."""

    currency: str
    locale: str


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
    """Return the report's charts, leaving out any whose values are all zero.

    Money has a chart for each currency.
    """
    labels, groups = _labels(), by_currency(nights, venue)

    def chart(title: str, *names: str, of: Sequence[NightFigures] = nights) -> Chart:
        by = periods([each.day for each in of], venue)
        series = [summed(labels[name], [getattr(each, name) for each in of], by) for name in names]
        shown = str if names[0] in COUNTS else partial(format_money, of=_priced(of[0], venue))
        return Chart(title, [label for label, _places in by], series, as_bars=True, shown=shown)

    def money_charts(name: str) -> Iterator[Chart]:
        for priced, some in groups.items():
            title = f"{labels[name]} ({priced.currency})" if len(groups) > 1 else labels[name]
            yield chart(title, name, of=some)

    every = [
        chart(_("Returning and new players"), "returning", "new"),
        *money_charts("takings"),
        chart(labels["prizes"], "prizes"),
        *money_charts("prize_money"),
    ]
    if limited := [each for each in nights if each.has_a_limit]:
        filling = chart(_("How full the nights were"), "came", "no_shows", "empty", of=limited)
        every.insert(0, filling)
    return [each for each in every if any(any(series.values) for series in each.series)]


def by_currency(nights: Sequence[NightFigures], venue: Venue) -> dict[Currency, list[NightFigures]]:
    """Group nights by their currency, since only those of one currency can be added up."""
    groups: dict[Currency, list[NightFigures]] = {}
    for each in nights:
        groups.setdefault(_priced(each, venue), []).append(each)
    return groups


def _priced(night: NightFigures, venue: Venue) -> Currency:
    return Currency(night.currency or venue.currency, venue.locale)


def totals(nights: Sequence[NightFigures]) -> dict[str, int]:
    """Return the nights' sums. Money is left out if it is in several currencies."""
    money = MONEY if len({each.currency for each in nights}) <= 1 else ()
    return {name: sum(getattr(each, name) for each in nights) for name in (*COUNTS, *money)}


def percent_full(nights: Sequence[NightFigures]) -> int | None:
    """Return how full the nights with a set number of seats were, or None if there were none."""
    limited = totals([each for each in nights if each.has_a_limit])
    return round(100 * limited["came"] / limited["seats"]) if limited["seats"] else None


def sheet_rows(nights: Sequence[NightFigures], currency: str) -> Iterator[list[Cell]]:
    """Yield headings and a row for each night. Each currency has columns of its own."""
    labels = _labels()
    currencies = list(dict.fromkeys(each.currency or currency for each in nights)) or [currency]
    columns = [(name, code) for code in currencies for name in MONEY]
    yield [
        _("Date"),
        _("Night"),
        *(labels[name] for name in COUNTS),
        *(f"{labels[name]} ({code})" for name, code in columns),
    ]
    for each in nights:
        own = each.currency or currency
        money = (
            major_units(getattr(each, name), own) if code == own else None for name, code in columns
        )
        yield [each.day.isoformat(), each.title, *(getattr(each, name) for name in COUNTS), *money]
