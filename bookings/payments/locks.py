"""Money changes under its event's lock, as seats do."""

from bookings.events.locks import lock_event
from bookings.payments.models import Payment
from bookings.reservations.models import Booking


def lock_payment(payment: Payment) -> Booking:
    """Both are brought up to date. No hold is ended, so money that beats the clock's job counts."""
    event = lock_event(payment.booking.event_id)
    payment.refresh_from_db()
    payment.booking = booking = Booking.objects.get(pk=payment.booking_id)
    booking.event = event
    return booking
