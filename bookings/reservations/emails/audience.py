"""Find and count the people who are written to when events move or are canceled."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from bookings.events.audience import Audience
from bookings.events.models import Event
from bookings.reservations.models import ACTIVE, Booking, Purchase, Status

NOT_MAILED = Q(email="") | Q(imported=True, mailed_at=None)


def bookings_to_tell(events: Sequence[Event]) -> QuerySet[Booking]:
    """Return the active bookings, and the supporters who have something on their bills.

    It leaves out those whom the venue put on the waitlist, and who have heard nothing of it.
    """
    ordered = Purchase.objects.filter(booking__event__in=events, quantity__gt=0).values("booking")
    is_concerned = Q(status__in=ACTIVE) | Q(status=Status.SUPPORTER, pk__in=ordered)
    bookings = Booking.objects.filter(is_concerned, event__in=events)
    return bookings.exclude(status=Status.WAITING, unasked=True)


def count_bookers(events: Sequence[Event]) -> Audience:
    """Count those whom `email_all_bookers` writes to, and those whom it leaves out."""
    bookings = bookings_to_tell(events)
    return Audience(
        mailed=bookings.exclude(NOT_MAILED).values("email").distinct().count(),
        not_mailed=bookings.filter(NOT_MAILED).values("name").distinct().count(),
    )
