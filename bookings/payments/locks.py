"""Lock a payment. Money changes under its event's lock, as seats do."""

from bookings.events.locks import lock_event
from bookings.payments.models import Payment
from bookings.reservations.models import Booking


def lock_payment(payment: Payment) -> Booking:
    """Lock a payment's event, reload the payment, and return its booking as it now is.

    No hold is ended here, so money that arrives before the job that expires the hold still counts.
    """
    event = lock_event(payment.booking.event_id)
    payment.refresh_from_db()
    payment.booking = booking = Booking.objects.get(pk=payment.booking_id)
    booking.event = event
    return booking
