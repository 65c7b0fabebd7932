"""Make, change and cancel events."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events import log_actions as log
from bookings.events.capacity import occupancy_of
from bookings.events.change_hooks import run_change_hooks, run_date_hooks
from bookings.events.locks import lock_event
from bookings.events.log_phrases import change_phrases, night_phrase
from bookings.events.models import Event, Status
from bookings.events.money_hooks import has_moved_money
from bookings.events.plan import Plan
from bookings.events.questions import check_options
from core.accounts.models import User
from core.audit.recording import record
from core.outbox.jobs import enqueue_listeners
from core.refusal import Invalid, Refused
from core.ui.links import site_url
from core.venues.models import Venue

MOVED = "event.moved"
REZONED = "event.rezoned"  # It keeps its time on the clock, in another time zone.
CANCELLED = "event.cancelled"
BACK_ON = "event.back_on"


@transaction.atomic
def plan_event(venue: Venue, plan: Plan, *, by: User | None = None, **more: Any) -> Event:
    """Check a plan, and create its event. Unless the plan has a currency, it gets the venue's."""
    plan.check(venue)
    if not plan.currency:
        plan = replace(plan, currency=Venue.objects.get(pk=venue.pk).currency)
    event = Event.objects.create(venue=venue, planned_seats=plan.seats, **asdict(plan) | more)
    record(by, log.PLANNED, event, night=night_phrase(event))
    return event


@transaction.atomic
def change_fields(event: Event, changes: Mapping[str, Any], *, by: User | None = None) -> Event:
    """Change these fields of an event's plan. The rest stay as they are now, under its lock."""
    event = lock_event(event.pk)
    plan = replace(Plan.of(event), **changes)
    check_options(plan.questions, changes.get("question_options", {}))
    return change_event(event, plan, by=by)


@transaction.atomic
def change_event(event: Event, plan: Plan, *, alone: bool = True, by: User | None = None) -> Event:
    """Save a new plan for an event, and announce it if the time or place has changed.

    `alone` marks a date of a series as different from the others.
    """
    event = lock_event(event.pk)
    before, plan = Plan.of(event), replace(plan, currency=plan.currency or event.currency)
    if event.has_price_list:
        plan = _with_its_price_list(event, plan, alone)
    plan.check(event.venue)
    if not (changes := plan.changes_from(before)):
        return event
    if "currency" in changes and not may_change_currency(event):
        reason = _("This night has taken money or has started, so it stays in %(currency)s.")
        raise Refused("currency_fixed", reason % {"currency": event.currency}, field="currency")
    if plan.status == Status.DRAFT and not event.is_draft and occupancy_of(event).taken:
        reason = _("People have booked, so this night must stay published. You can cancel it.")
        raise Refused("seats_booked", reason)
    same_time = (
        Event.objects.not_cancelled()
        .filter(series=event.series_id, starts_at=plan.starts_at)
        .exclude(pk=event.pk)
    )
    if alone and event.series_id and same_time.exists():
        raise Invalid("starts_at", _("The series has a night at that time already."))
    was = event.starts_at, event.street
    phrases = change_phrases(before, plan, changes)
    record(by, log.CHANGED, event, night=night_phrase(event), changes=phrases)
    run_date_hooks(event, event.venue.wall(plan.starts_at).date())
    for name, value in changes.items():
        setattr(event, name, value)
    event.planned_seats = changes.get("seats", event.planned_seats)
    event.edited_alone |= alone
    has_moved = (event.starts_at, event.street) != was and event.is_ahead
    save_revision(event, MOVED if has_moved else None, before.starts_at)
    return event


def _with_its_price_list(event: Event, plan: Plan, alone: bool) -> Plan:
    """Keep a price list's own price. An edit of a whole series passes over it."""
    if (plan.price, plan.currency) == (event.price, event.currency):
        return plan
    if alone:
        field = "price" if plan.price != event.price else "currency"
        raise Invalid(field, _("This night has a price list, so change its prices there."))
    return replace(plan, price=event.price, currency=event.currency, entry=event.entry)


def may_change_currency(event: Event) -> bool:
    """Return whether an event can move to another currency: it has no money to misread yet."""
    return not (event.booking_closed or event.has_price_list or has_moved_money(event))


def check_may_cancel(event: Event) -> None:
    if event.booking_closed:
        raise Refused("already_started", _("This night has started, so it cannot be canceled."))


@transaction.atomic
def cancel_event(event: Event, note: str = "", *, by: User | None = None) -> Event:
    """Cancel an event. Its bookings stay as they are, so that it can be put back on."""
    event = lock_event(event.pk)
    check_may_cancel(event)
    if not event.is_cancelled:
        announcement = CANCELLED if event.is_ahead else None
        event.is_cancelled, event.cancel_note = True, note
        save_revision(event, announcement)
        record(by, log.CANCELLED, event, night=night_phrase(event))
    return event


@transaction.atomic
def restore_event(event: Event, *, by: User | None = None) -> Event:
    """Put a cancelled event back on."""
    event = lock_event(event.pk)
    if event.is_cancelled:
        event.is_cancelled, event.cancel_note, event.ending = False, "", None
        save_revision(event, BACK_ON if event.is_ahead else None)
        record(by, log.RESTORED, event, night=night_phrase(event))
    return event


def close_booking(event: Event, closed: bool = True) -> None:
    """Close booking as the game starts, or open it again. Call it with the event locked."""
    if event.is_cancelled:
        raise Refused("event_cancelled", _("This night is canceled. Put it back on first."))
    event.booking_closed = closed
    event.save(update_fields=["booking_closed"])
    run_change_hooks(event)


def save_revision(
    event: Event, announcement: str | None, former_start: datetime | None = None
) -> None:
    """Save a locked event so that calendars update it, queue its news, and adjust its bookings."""
    event.revision += 1
    if announcement == MOVED:
        event.moved_from = None if former_start == event.starts_at else former_start
    event.save()
    if announcement:
        enqueue_listeners(
            announcement, venue_id=event.venue_id, event_id=str(event.pk), site=site_url()
        )
    run_change_hooks(event)
