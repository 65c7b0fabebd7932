"""Save a booking, and pass the change on to its venue's webhooks and its card payments."""

from collections.abc import Sequence

from django.utils import timezone

from bookings.reservations.models import Booking
from bookings.reservations.payment_hooks import payment_provider
from core.compiled import insert
from core.webhooks.emitting import send_webhooks


def save_with_webhooks_and_refunds(booking: Booking) -> None:
    """Save a booking, send its webhook, and bring its payments into line with its seats."""
    is_new = booking._state.adding
    if not booking.expires_at:
        booking.extra_seats = 0
    if is_new:
        insert(booking)
    else:
        booking.save()
    send_booking_webhooks([booking], is_new=is_new)
    if not is_new and booking.venue.takes_card_payments:
        payment_provider().sync_with_seats(booking)


def follow_bill(booking: Booking) -> None:
    """Tell the door that what a party owes has changed, and bring its payments into line."""
    Booking.objects.filter(pk=booking.pk).update(updated_at=timezone.now())
    if booking.venue.takes_card_payments:
        payment_provider().sync_with_seats(booking)


def send_booking_webhooks(bookings: Sequence[Booking], *, is_new: bool) -> None:
    """Send a webhook for each booking. All must belong to one event.

    A webhook names nobody, so the log of deliveries holds nothing to erase.
    """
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
        send_webhooks(
            bookings[0].event.venue_id, "booking.created" if is_new else "booking.updated", data
        )
