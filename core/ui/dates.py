"""Format dates and times as a venue writes them.

Each style is a function, and also a template filter.
"""

import re
from collections.abc import Callable
from datetime import date, datetime, time
from functools import cache
from typing import Protocol

from babel.dates import DateTimePattern, match_skeleton, parse_pattern
from django.utils import timezone

from core.ui.locales import conventions, site_language

FIELD_OR_QUOTED = re.compile(r"'[^']*'|([MLEc])\1*")


class Place(Protocol):
    """A place, such as a venue, has a locale and a clock."""

    @property
    def locale(self) -> str: ...

    def wall(self, instant: datetime) -> datetime: ...


Style = Callable[[date | time, Place | None], str]
STYLES: dict[str, Style] = {}


def _style(name: str, skeleton: str = "", *, with_time: bool = False) -> Style:
    """Register and return a function that formats dates in one style.

    A skeleton names the parts, as in CLDR. The locale decides their order and punctuation.
    """

    def write(when: date | time, place: Place | None) -> str:
        if place and isinstance(when, datetime) and when.tzinfo:
            when = place.wall(when)
        locale = place.locale if place else str(site_language()).replace("_", "-")
        return _pattern(locale, skeleton, with_time).apply(when, conventions(locale))

    STYLES[name] = write
    return write


@cache
def _pattern(locale: str, skeleton: str, with_time: bool) -> DateTimePattern:
    known = conventions(locale)
    day, clock = skeleton and _day_pattern(locale, skeleton), known.time_formats["short"].pattern
    if day and with_time:
        pattern = str(known.datetime_formats["medium"]).format(clock, day)
    else:
        pattern = day or clock
    return parse_pattern(pattern.replace("\u202f", " "))  # Older phones' fonts lack that space.


def _day_pattern(locale: str, skeleton: str) -> str:
    """Return the locale's pattern for a skeleton.

    A locale lists few patterns with unabbreviated names, so we lengthen the nearest one.
    """

    def lengthened(found: re.Match[str]) -> str:
        letter = found[1]
        if letter in ("E", "c") and "EEEE" in skeleton:
            return letter * 4
        is_a_name = letter in ("M", "L") and len(found[0]) == 3
        return letter * 4 if is_a_name and "MMMM" in skeleton else found[0]

    patterns = conventions(locale).datetime_skeletons
    nearest = skeleton if skeleton in patterns else match_skeleton(skeleton, patterns)
    return FIELD_OR_QUOTED.sub(lengthened, patterns[nearest].pattern)


month_name = _style("month_name", "MMM")  # Mar
short_month = _style("short_month", "yMMM")  # Mar 2027
long_month = _style("long_month", "yMMMM")  # March 2027
short_day = _style("short_day", "MMMd")  # Mar 9
short_date = _style("short_date", "yMMMd")  # Mar 9, 2027
long_day = _style("long_day", "MMMMd")  # March 9
long_date = _style("long_date", "yMMMMd")  # March 9, 2027
short_weekday = _style("short_weekday", "MMMEd")  # Tue, Mar 9
weekday_date = _style("weekday_date", "yMMMEd")  # Tue, Mar 9, 2027
full_day = _style("full_day", "MMMMEEEEd")  # Tuesday, March 9
full_date = _style("full_date", "yMMMMEEEEd")  # Tuesday, March 9, 2027
time_of_day = _style("time_of_day", with_time=True)  # 7:00 PM
weekday_time = _style("weekday_time", "EEEE", with_time=True)  # Tuesday, 7:00 PM
short_weekday_time = _style("short_weekday_time", "E", with_time=True)  # Tue, 7:00 PM
short_moment = _style("short_moment", "MMMd", with_time=True)  # Mar 9, 7:00 PM
dated_moment = _style("dated_moment", "yMMMd", with_time=True)  # Mar 9, 2027, 7:00 PM
full_moment = _style("full_moment", "MMMMEEEEd", with_time=True)  # Tuesday, March 9, 7:00 PM


def near_day(day: date, place: Place) -> str:
    """Format a day in full, with its year unless that is the current year."""
    is_near = day.year == place.wall(timezone.now()).year
    return (full_day if is_near else full_date)(day, place)
