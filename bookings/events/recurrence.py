"""Work out the dates of a series. Rules are RFC 5545 RRULEs, on the venue's wall clock."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import MAXYEAR, UTC, date, datetime, time, timedelta
from enum import StrEnum
from itertools import islice, takewhile

from dateutil.rrule import rrulestr
from django.utils.translation import gettext as _

from bookings.events.plan import YEARS
from core.refusal import Invalid
from core.venues.models import Venue

MAX_DATES = 400
WEEKDAYS = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"]
SHORTEST_MONTH = 28
CYCLE = 400  # Years.

_DAY = "|".join(WEEKDAYS)
_LIST = "(?:{0})(?:,(?:{0}))*".format
PARTS = {
    "FREQ": "DAILY|WEEKLY|MONTHLY|YEARLY",
    "INTERVAL": "[1-9][0-9]?",
    "COUNT": "[1-9][0-9]{0,8}",
    "UNTIL": "[0-9]{8}(T[0-9]{6}Z?)?",
    "BYDAY": _LIST(f"(?:[+-]?[1-5])?(?:{_DAY})"),
    "BYMONTHDAY": _LIST("[+-]?(?:[1-9]|[12][0-9]|3[01])"),
    "BYMONTH": _LIST("[1-9]|1[012]"),
    "BYSETPOS": _LIST("[+-]?[1-9][0-9]?"),
    "WKST": _DAY,
}
WITHIN_A_MONTH = {"BYMONTHDAY", "BYSETPOS"}


class Pattern(StrEnum):
    """A pattern is a rule that the form offers. Each takes its details from the first date."""

    WEEKLY = "weekly"
    FORTNIGHTLY = "fortnightly"
    NTH_WEEKDAY = "nth_weekday"
    LAST_WEEKDAY = "last_weekday"
    SAME_DATE = "same_date"

    def rule(self, day: date) -> str:
        """Return the RRULE of this pattern for a series that begins on this day."""
        weekday, nth = WEEKDAYS[day.weekday()], (day.day + 6) // 7
        # The last of 28, 29, 30 and 31 that a month has, where a plain 31 would skip the month.
        dates = ",".join(map(str, range(min(day.day, SHORTEST_MONTH), day.day + 1)))
        return {
            Pattern.WEEKLY: "FREQ=WEEKLY",
            Pattern.FORTNIGHTLY: "FREQ=WEEKLY;INTERVAL=2",
            Pattern.NTH_WEEKDAY: f"FREQ=MONTHLY;BYDAY={nth if nth < 5 else -1}{weekday}",
            Pattern.LAST_WEEKDAY: f"FREQ=MONTHLY;BYDAY=-1{weekday}",
            Pattern.SAME_DATE: f"FREQ=MONTHLY;BYMONTHDAY={dates};BYSETPOS=-1",
        }[self]


@dataclass(frozen=True, slots=True)
class Repeat:
    """A repeat is a rule with its first day, and its last if it has one."""

    rule: str  # With no COUNT or UNTIL.
    first_day: date
    last_day: date | None = None  # Included.

    @property
    def parts(self) -> dict[str, str]:
        return dict(part.split("=") for part in self.rule.split(";"))

    @property
    def pattern(self) -> Pattern | None:
        """Return the form's pattern that gives this rule, if any.

        A fifth Friday fits two patterns, and counts as the last Friday.
        """
        return next((p for p in reversed(Pattern) if p.rule(self.first_day) == self.rule), None)

    def days(self) -> Iterator[date]:
        """Return its days in order.

        dateutil looks for a next date until the year 9999, however long that takes. The calendar
        repeats every 400 years, so the rule is worked out in the last such cycle and moved back.
        """
        last = min(self.last_day or date.max, date(YEARS[-1], 12, 31))
        ahead = (MAXYEAR - max(self.first_day.year, YEARS[-1])) // CYCLE * CYCLE
        first = self.first_day.replace(year=self.first_day.year + ahead)
        walls = rrulestr(self.rule, dtstart=datetime.combine(first, time()))
        days = (wall.date().replace(year=wall.year - ahead) for wall in walls)
        return takewhile(lambda day: day <= last, days)

    def check(self) -> None:
        """Raise `Invalid` if it gives no date, or has an end and gives too many."""
        count = len(list(islice(self.days(), MAX_DATES + 1)))
        if not count:
            raise Invalid("repeat", _("This gives no date at all. Check the first and the last."))
        if self.last_day and count > MAX_DATES:
            reason = _(
                "A series can have at most %(most)s dates. End it sooner, or give it no end."
            )
            raise Invalid("repeat", reason % {"most": MAX_DATES})


def read_rrule(text: str, first: datetime, venue: Venue) -> Repeat:
    """Parse an RRULE, turning its COUNT or UNTIL into a last day."""
    parts = _parse_rule_parts(text)
    count, until = parts.pop("COUNT", None), parts.pop("UNTIL", None)
    if count and until:
        raise Invalid("repeat", _("Give COUNT or UNTIL, not both."))
    repeat = Repeat(";".join(f"{name}={value}" for name, value in parts.items()), first.date())
    if count:
        days = islice(repeat.days(), min(int(count), MAX_DATES + 1))
        return replace(repeat, last_day=max(days, default=first.date()))
    return replace(repeat, last_day=_last_day(until, first.time(), venue)) if until else repeat


def _parse_rule_parts(text: str) -> dict[str, str]:
    parts: dict[str, str] = {}
    for part in filter(None, text.strip().upper().removeprefix("RRULE:").split(";")):
        name, _equals, value = part.partition("=")
        if name in parts or name not in PARTS or not re.fullmatch(PARTS[name], value):
            reason = _("“%(part)s” cannot be used. The rule can have one each of %(known)s.")
            raise Invalid("repeat", reason % {"part": part, "known": ", ".join(PARTS)})
        parts[name] = value
    if "FREQ" not in parts:
        raise Invalid("repeat", _("The rule needs a FREQ, as in FREQ=WEEKLY;COUNT=3."))
    if parts["FREQ"] in ("DAILY", "WEEKLY") and (
        WITHIN_A_MONTH & parts.keys() or re.search("[0-9]", parts.get("BYDAY", ""))
    ):
        raise Invalid("repeat", _("BYMONTHDAY, BYSETPOS and a day such as 2TU need FREQ=MONTHLY."))
    return parts


def _last_day(until: str, starts: time, venue: Venue) -> date:
    """Return the last day that an UNTIL allows. A date with no time is included whole."""
    try:
        end = datetime.fromisoformat(until if "T" in until else f"{until}T235959")
        wall = venue.wall(end.astimezone(UTC)) if end.tzinfo else end
        return wall.date() - timedelta(days=wall.time() < starts)
    except (ValueError, OverflowError) as error:
        raise Invalid("repeat", _("UNTIL is not a date.")) from error
