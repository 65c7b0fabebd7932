"""Provide the lock under which an event's seats are counted and taken."""

from uuid import UUID

from django.db.models import QuerySet

from bookings.events.models import Event
from core.compiled import compiled


def lock_event(event_id: UUID) -> Event:
    """Lock an event's row, and return the event as it now is.

    Whatever counts or takes seats does so under this lock, inside a transaction.
    """
    return _locked.get(event_id)


@compiled
def _locked(event_id: UUID) -> QuerySet[Event]:
    # Rows that only point at the event, such as entries in the log, must not wait for this lock.
    locked = Event.objects.select_for_update(of=["self"], no_key=True)
    return locked.select_related("venue").filter(pk=event_id)
