"""Change or cancel one date of a series together with all later ones."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date, datetime, timedelta

from django.db import transaction
from django.db.models import Max, Q
from django.utils.translation import gettext as _

from bookings.events import log_actions as log
from bookings.events.capacity import seats_booked_for_the_date
from bookings.events.locks import lock_event
from bookings.events.log_phrases import change_phrases, night_phrase
from bookings.events.models import Admission, Ending, Event, EventQuerySet, Series
from bookings.events.plan import Plan
from bookings.events.planning import cancel_event, change_event, restore_event
from bookings.events.recurrence import Repeat
from bookings.events.series import add_dates, days_to_have, extend_series, lock_series, repeat_of
from core.accounts.models import User
from core.audit.recording import record
from core.refusal import Invalid, Refused
from core.ui.dates import long_day

# How far a date may move to become a date of the new pattern, and take its bookings along.
REACH = {"DAILY": 0, "WEEKLY": 6, "MONTHLY": 20, "YEARLY": 180}
WAY_TO_PAY = {"entry", "price", "pay_url"}


def later_dates(event: Event) -> EventQuerySet:
    """Return a series' unplayed dates after this one, whether in its pattern or outside it."""
    if event.series_day is None:
        return Event.objects.none()
    strays = Q(series_day=None, is_cancelled=False, starts_at__gt=event.starts_at)
    later = Q(series_day__gt=event.series_day) | strays
    dates = Event.objects.filter(later, series=event.series_id, booking_closed=False)
    return dates.select_related("venue").order_by("starts_at")


def lock_date(event: Event) -> Event:
    """Lock an event's series, if it has one, and then the event. Return it as it now is."""
    if event.series_id:
        lock_series(event.series_id)
    return lock_event(event.pk)


@transaction.atomic
def change_this_and_later(
    event: Event, plan: Plan, repeat: Repeat, *, named: Collection[str] = (), by: User | None = None
) -> list[Event]:
    """Give this date of a series a plan and a pattern, and later dates the fields that changed.

    Later dates that were not edited alone also take the `named` fields, changed or not. Return the
    booked dates that the new pattern has no place for. Those keep their day and time, and take the
    other changes.
    """
    assert event.series_id
    series, event = lock_series(event.series_id), lock_event(event.pk)
    before, plan = Plan.of(event), replace(plan, currency=plan.currency or event.currency)
    night, revisions = night_phrase(event), set(series.events.values_list("pk", "revision"))
    later = [lock_event(each.pk) for each in later_dates(event)]
    wall = event.venue.wall(plan.starts_at)
    _check_day_is_free(event, wall.date(), later)
    old_repeat = repeat_of(series)
    retimed, repatterned = wall.time() != event.local_start.time(), repeat != old_repeat
    series.time = wall.time() if retimed else series.time
    moves: dict[Event, date | None] = {each: each.series_day for each in later}
    missing: list[date] = []
    if repatterned:
        moves, missing = _apply_new_pattern(series, event, later, repeat)
    series.save()
    # New dates are copied from one that has no edits of its own. Failing that, it is this one.
    usual = next((each for each in reversed(later) if moves[each] and not each.edited_alone), None)
    event.edited_alone &= usual is not None
    event.save(update_fields=["series_day", "edited_alone"])
    event = change_event(event, plan, alone=False)
    kept = []
    for each, day in moves.items():
        if day or not _is_left_behind(each, old_repeat, repeat):
            new_wall = _new_start(each, day, series, retimed=retimed)
        elif seats_booked_for_the_date(each) and not each.is_cancelled:
            new_wall = each.venue.wall(each.starts_at)
            kept.append(each)
        else:
            cancel_event(each)
            continue
        Event.objects.filter(pk=each.pk).update(series_day=day)
        _change_later_date(each, before, plan, new_wall, named)
    add_dates(series, missing, lock_event(usual.pk) if usual else event)
    extend_series(series.pk)
    count = len(set(series.events.values_list("pk", "revision")) - revisions)
    if count or repatterned:
        names = dict.fromkeys([*plan.changes_from(before), *named])
        changes = change_phrases(before, plan, names) + [log.NEW_PATTERN.of()] * repatterned
        record(by, log.SERIES_CHANGED, event, night=night, count=count, changes=changes)
    return kept


@transaction.atomic
def cancel_this_and_later(event: Event, note: str = "", *, by: User | None = None) -> None:
    """End the series. Its later dates are cancelled, and can be put back on."""
    assert event.series_id
    series = lock_series(event.series_id)
    dates = [lock_event(each.pk) for each in [event, *later_dates(event)]]
    held, last_day = [each.pk for each in dates if not each.is_cancelled], series.last_day
    for each in dates:
        cancel_event(each, note)
    series.last_day = series.events.aggregate(day=Max("series_day"))["day"]
    series.save()
    if held or last_day is None:
        ending = series.endings.create(last_day_before=last_day, last_day_after=series.last_day)
        series.events.filter(pk__in=held).update(ending=ending)
        record(by, log.SERIES_CANCELLED, event, night=night_phrase(event), count=len(held))


@transaction.atomic
def undo_ending(ending: Ending, *, by: User | None = None) -> list[Event]:
    """Put back on the dates that one ending canceled, and return them.

    A date that was skipped on its own stays so. A series that had no end goes on again.
    """
    series = lock_series(ending.series_id)
    dates = [restore_event(each) for each in ending.events.order_by("starts_at")]
    if dates:
        if series.last_day == ending.last_day_after:
            series.last_day = ending.last_day_before
            series.save()
            extend_series(series.pk)
        record(by, log.SERIES_RESTORED, dates[0], night=night_phrase(dates[0]), count=len(dates))
    series.endings.filter(pk=ending.pk).delete()
    return dates


def _check_day_is_free(event: Event, day: date, later: list[Event]) -> None:
    taken = {each.local_start.date() for each in later if not each.is_cancelled}
    if day != event.local_start.date() and day in taken:
        reason = _("The series has a night that day already. To begin there, skip this date.")
        raise Invalid("starts_at", reason)


def _is_left_behind(each: Event, old: Repeat, new: Repeat) -> bool:
    """Return whether it is this edit that leaves a date with no place in the pattern."""
    if each.series_day or replace(old, last_day=new.last_day) != new:
        return True
    return old != new and each.local_start.date() > (new.last_day or date.max)


def _new_start(each: Event, day: date | None, series: Series, *, retimed: bool) -> datetime:
    """Return when a later date starts. `day` is its place in the pattern, if it has one."""
    own = each.local_start
    starts = series.time if retimed or (day and not each.edited_alone) else own.time()
    return datetime.combine(day if day and day != each.series_day else own.date(), starts)


def _change_later_date(
    each: Event, before: Plan, after: Plan, wall: datetime, named: Collection[str]
) -> None:
    """Move a later date to `wall`, and give it what has just changed. A refusal names the date."""
    old, new, own = (plan.moved_to(wall, each.venue) for plan in (before, after, Plan.of(each)))
    taken = {*new.changes_from(old), *(() if each.edited_alone else named)}
    if own.entry == Admission.FREE != old.entry:
        taken -= WAY_TO_PAY  # It was made free on its own, and stays so.
    elif "currency" in taken and own.currency != new.currency:
        taken |= WAY_TO_PAY  # Its own price would mean another amount.
    try:
        if "price" in taken and new.price and "currency" not in taken:
            _check_same_currency(each, new.currency)
        plan = replace(own, **{name: getattr(new, name) for name in taken})
        change_event(each, plan, alone=False)
    except Refused as refusal:
        reason = f"{long_day(each.local_start, each.venue)}: {refusal.reason}"
        raise Refused(refusal.code, reason, field=refusal.field) from refusal


def _check_same_currency(later: Event, currency: str) -> None:
    """Refuse to give a later date an amount that is in another currency than its own."""
    if later.currency != currency:
        reason = _("That date is in %(own)s, so it cannot take an amount in %(other)s.")
        raise Refused("other_currency", reason % {"own": later.currency, "other": currency})


def _apply_new_pattern(
    series: Series, event: Event, later: list[Event], repeat: Repeat
) -> tuple[dict[Event, date | None], list[date]]:
    """Give the series a new pattern, and work out where its later events go.

    Return each later event's new date or None, and the new dates that have no event yet.
    """
    repeat.check()
    assert event.series_day
    was = event.series_day
    if (repeat.rule, repeat.first_day) != (series.rule, series.first_day):
        earlier = series.events.filter(series_day__lt=event.series_day)
        if earlier.filter(series_day__gte=repeat.first_day).exists():
            raise Invalid("starts_at", _("Choose a date after the one before it in the series."))
        event.series_day = repeat.first_day
    if repeat.last_day and repeat.last_day < event.series_day:
        raise Invalid("last_day", _("The last date cannot come before this one."))
    series.rule, series.first_day, series.last_day = repeat.rule, repeat.first_day, repeat.last_day
    played = series.events.filter(booking_closed=True).values_list("series_day", flat=True)
    free = {day for day in days_to_have(series) if day > event.series_day} - set(played)
    reach = timedelta(days=REACH[repeat.parts["FREQ"]])
    paired = _pair_with_days(later, free, event.series_day - was, reach)
    series.events.filter(pk__in=[each.pk for each in later]).update(series_day=None)
    return {**dict.fromkeys(later), **paired}, sorted(free - set(paired.values()))


def _pair_with_days(
    events: list[Event], days: set[date], shift: timedelta, reach: timedelta
) -> dict[Event, date]:
    """Give each event one of the days, where one is within reach.

    An event keeps a date that is still in the pattern. Others move as the edited one did.
    """
    near = [
        (day != was, abs(day - was - shift), day, each)
        for each in events
        for was in [each.series_day or each.local_start.date()]
        for day in days
        if abs(day - was) <= reach
    ]
    paired: dict[Event, date] = {}
    for *_order, day, each in sorted(near, key=lambda pair: pair[:3]):
        if each not in paired and day not in paired.values():
            paired[each] = day
    return paired
