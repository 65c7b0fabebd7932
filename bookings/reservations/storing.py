"""Saving a booking, which its venue's webhooks hear of."""

from collections.abc import Sequence

from bookings.reservations.models import Booking
from core.webhooks.emitting import emit


def store(booking: Booking) -> None:
    is_new = booking._state.adding
    booking.save(force_insert=is_new)
    publish([booking], is_new=is_new)


def publish(bookings: Sequence[Booking], *, is_new: bool) -> None:
    """Of one event. It names nobody, so the log of deliveries holds nothing to erase."""
    if bookings:
        data = (
            {
                "id": str(each.pk),
                "event": str(each.event_id),
                "status": each.status,
                "seats": each.seats,
            }
            for each in bookings
        )
        emit(bookings[0].event.venue_id, "booking.created" if is_new else "booking.updated", data)
