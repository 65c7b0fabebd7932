"""Put a series into words: its pattern, and how it treats times and dates that do not exist."""

from datetime import datetime

from django.utils.dates import WEEKDAYS as WEEKDAY_NAMES
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from bookings.events.models import Series
from bookings.events.recurrence import SHORTEST_MONTH, Pattern
from bookings.events.series import days_to_have, repeat_of
from core.ui.dates import long_date, time_of_day


def pattern_in_words(series: Series) -> str:
    repeat, day = repeat_of(series), series.first_day
    nth = [_("first"), _("second"), _("third"), _("fourth"), _("last")][(day.day - 1) // 7]
    sentence = {
        Pattern.WEEKLY: _("Every %(weekday)s at %(time)s"),
        Pattern.FORTNIGHTLY: _("Every second %(weekday)s at %(time)s"),
        Pattern.NTH_WEEKDAY: _("The %(nth)s %(weekday)s of each month at %(time)s"),
        Pattern.LAST_WEEKDAY: _("The last %(weekday)s of each month at %(time)s"),
        Pattern.SAME_DATE: _("The %(date)s of each month at %(time)s"),
        None: _("By the rule %(rule)s at %(time)s"),
    }[repeat.pattern]
    return sentence % {
        "weekday": WEEKDAY_NAMES[day.weekday()],
        "nth": nth,
        "date": date_format(day, "jS"),
        "time": time_of_day(series.time, series.venue),
        "rule": series.rule,
    }


def notes_on(series: Series) -> list[str]:
    """Return sentences on what the series does in short months and when the clocks change."""
    return [*_notes_on_short_months(series), *_notes_on_clock_changes(series)]


def _notes_on_short_months(series: Series) -> list[str]:
    repeat = repeat_of(series)
    parts = repeat.parts
    if parts["FREQ"] != "MONTHLY" or "BYDAY" in parts:
        return []
    day = max(map(int, parts.get("BYMONTHDAY", str(series.first_day.day)).split(",")))
    if day <= SHORTEST_MONTH:
        return []
    if parts.get("BYSETPOS") == "-1":
        return [_("In a month with fewer than %(day)s days, it is on the last day.") % {"day": day}]
    return [_("A month with fewer than %(day)s days is skipped.") % {"day": day}]


def _notes_on_clock_changes(series: Series) -> list[str]:
    notes, venue = [], series.venue
    for day in days_to_have(series):
        wall = datetime.combine(day, series.time)
        real = venue.wall(venue.instant(wall))
        first, second = (wall.replace(tzinfo=venue.zone, fold=n).utcoffset() for n in (0, 1))
        words = {
            "day": long_date(day, venue),
            "time": time_of_day(wall, venue),
            "real": time_of_day(real, venue),
        }
        if real != wall:
            notes.append(
                _("On %(day)s the clocks skip %(time)s, so it starts at %(real)s.") % words
            )
        elif first != second:
            notes.append(_("On %(day)s, %(time)s comes twice. It starts at the first.") % words)
    return notes
