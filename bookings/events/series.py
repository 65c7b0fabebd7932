"""Make the dates of a series, and keep an endless one ahead of today."""

from datetime import date, datetime, time, timedelta
from itertools import takewhile
from uuid import UUID

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from bookings.events.copying import copy_to
from bookings.events.log_actions import SERIES_STARTED
from bookings.events.log_phrases import night_phrase
from bookings.events.models import Event, Series
from bookings.events.recurrence import Repeat
from core.accounts.models import User
from core.audit.recording import record
from core.outbox.jobs import enqueue_once

AHEAD = timedelta(weeks=26)
AHEAD_IF_MONTHLY = timedelta(days=366)
TOP_UP_EVERY = timedelta(weeks=1)


def repeat_of(series: Series) -> Repeat:
    return Repeat(series.rule, series.first_day, series.last_day)


def lock_series(series_id: UUID) -> Series:
    """Lock a series and return it. Take this lock before that of any of its events."""
    locked = Series.objects.select_for_update(of=["self"], no_key=True)
    return locked.select_related("venue").get(pk=series_id)


@transaction.atomic
def start_series(event: Event, repeat: Repeat, starts: time, *, by: User | None = None) -> Series:
    """Start a series whose first date is `event`. The other dates are copies of it."""
    repeat.check()
    series = Series.objects.create(
        venue=event.venue,
        rule=repeat.rule,
        first_day=repeat.first_day,
        last_day=repeat.last_day,
        time=starts,
    )
    event.series, event.series_day, event.edited_alone = series, next(repeat.days()), False
    event.save(update_fields=["series", "series_day", "edited_alone"])
    extend_series(series.pk)
    record(by, SERIES_STARTED, event, night=night_phrase(event), count=series.events.count())
    return series


@transaction.atomic
def extend_series(series_id: UUID) -> None:
    """Make the dates that follow the latest. With an end, that is all of them."""
    series = lock_series(series_id)
    latest = series.events.aggregate(day=Max("series_day"))["day"]
    # A laptop that was off for months needs no nights made in its past.
    floor = max(latest, series.venue.today() - timedelta(days=1)) if not series.last_day else latest
    add_dates(series, [day for day in days_to_have(series) if day > floor])
    if not series.last_day:
        at = timezone.now() + TOP_UP_EVERY
        enqueue_once("events.top_up_series", series.venue_id, at, series_id=str(series.pk))


def days_to_have(series: Series) -> list[date]:
    """Return the days on which a series should have an event: to its end, or some months ahead."""
    repeat = repeat_of(series)
    ahead = AHEAD if repeat.parts["FREQ"] in ("DAILY", "WEEKLY") else AHEAD_IF_MONTHLY
    horizon = series.last_day or max(series.venue.today(), next(repeat.days())) + ahead
    return list(takewhile(lambda day: day <= horizon, repeat.days()))


def add_dates(series: Series, days: list[date], model: Event | None = None) -> None:
    """Create an event on each of these days, as a copy of `model`.

    By default that is the latest date that was not edited alone.
    """
    dates = series.events.exclude(series_day=None).select_related("venue")
    model = model or dates.order_by("edited_alone", "-series_day")[0]
    for day in days:
        copy_to(model, datetime.combine(day, series.time), series=series, series_day=day)
