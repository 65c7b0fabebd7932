"""Send a reminder on the morning of the day before an event."""

from datetime import datetime, time, timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.reservations.emails.notices import Notice, email_booker
from bookings.reservations.models import Status
from core.outbox.jobs import enqueue_once

AT = time(10)


def reminder_time(event: Event) -> datetime:
    return event.venue.instant(datetime.combine(event.local_start.date() - timedelta(days=1), AT))


def plan_reminders(event: Event, site: str) -> None:
    """Queue the job that sends an event's reminders, if their time is still to come.

    A night that moves gets a new job, and the old one finds that it has nothing to do.
    """
    if (at := reminder_time(event)) > timezone.now():
        arguments = {"event_id": str(event.pk), "planned_for": at.isoformat(), "site": site}
        enqueue_once("reservations.remind", event.venue_id, at, **arguments)


@transaction.atomic
def remind(event_id: UUID, planned_for: datetime, site: str) -> None:
    """Queue a reminder for each booker who had been emailed a ticket by the planned time.

    That leaves out late bookers, and lists imported from elsewhere.
    """
    event = lock_event(event_id)
    if (
        reminder_time(event) != planned_for
        or timezone.now() > event.starts_at
        or not event.is_ahead
    ):
        return
    due = event.bookings.filter(status=Status.CONFIRMED, mailed_at__lte=planned_for)
    due = due.exclude(reminded_of=event.starts_at)
    for booking in due:
        email_booker(booking, Notice.REMINDER, site)
    due.update(reminded_of=event.starts_at)
