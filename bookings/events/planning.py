"""Make, change and cancel events."""

from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.capacity import occupancy_of
from bookings.events.change_hooks import run_change_hooks
from bookings.events.locks import lock_event
from bookings.events.models import Event, Status
from bookings.events.plan import Plan
from core.outbox.jobs import enqueue_listeners
from core.refusal import Invalid, Refused
from core.ui.links import site_url
from core.venues.models import Venue

MOVED = "event.moved"
CANCELLED = "event.cancelled"
BACK_ON = "event.back_on"


def plan_event(venue: Venue, plan: Plan, **more: Any) -> Event:
    """Check a plan, and create its event."""
    plan.check(venue)
    return Event.objects.create(venue=venue, **asdict(plan), **more)


@transaction.atomic
def change_event(event: Event, plan: Plan, *, alone: bool = True) -> Event:
    """Save a new plan for an event, and announce it if the time or place has changed.

    `alone` marks a date of a series as different from the others.
    """
    event = lock_event(event.pk)
    plan.check(event.venue)
    if plan == Plan.of(event):
        return event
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
    for name, value in asdict(plan).items():
        setattr(event, name, value)
    event.edited_alone |= alone
    _save_revision(
        event, MOVED if (event.starts_at, event.street) != was and event.is_ahead else None
    )
    return event


@transaction.atomic
def cancel_event(event: Event, note: str = "") -> Event:
    """Cancel an event. Its bookings stay as they are, so that it can be put back on."""
    event = lock_event(event.pk)
    if event.booking_closed:
        raise Refused("already_started", _("This night has started, so it cannot be cancelled."))
    if not event.is_cancelled:
        announcement = CANCELLED if event.is_ahead else None
        event.is_cancelled, event.cancel_note = True, note
        _save_revision(event, announcement)
    return event


@transaction.atomic
def restore_event(event: Event) -> Event:
    """Put a cancelled event back on."""
    event = lock_event(event.pk)
    if event.is_cancelled:
        event.is_cancelled, event.cancel_note = False, ""
        _save_revision(event, BACK_ON if event.is_ahead else None)
    return event


def close_booking(event: Event, closed: bool = True) -> None:
    """Close booking as the game starts, or open it again. Call it with the event locked."""
    if event.is_cancelled:
        raise Refused("event_cancelled", _("This night is cancelled. Put it back on first."))
    event.booking_closed = closed
    event.save(update_fields=["booking_closed"])
    run_change_hooks(event)


def _save_revision(event: Event, announcement: str | None) -> None:
    event.revision += 1
    event.save()
    if announcement:
        enqueue_listeners(
            announcement, venue_id=event.venue_id, event_id=str(event.pk), site=site_url()
        )
    run_change_hooks(event)
