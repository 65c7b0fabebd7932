"""Count the people who are written to when events move or are canceled."""

from collections.abc import Sequence

from bookings.events.audience import Audience
from bookings.events.models import Event
from bookings.reservations.models import ACTIVE, Booking, Status


def count_bookers(events: Sequence[Event]) -> Audience:
    """Count those whom `email_all_bookers` writes to, and those it would if they had an address."""
    bookings = Booking.objects.filter(event__in=events, status__in=ACTIVE)
    bookings = bookings.exclude(status=Status.WAITING, unasked=True)
    return Audience(
        mailed=bookings.exclude(email="").values("email").distinct().count(),
        not_mailed=bookings.filter(email="").values("name").distinct().count(),
    )
