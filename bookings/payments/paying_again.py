"""Find the parties that owe again, because a cancellation was undone after its refund."""

from collections.abc import Sequence

from bookings.events.models import Event
from bookings.payments.models import CAN_BE_UNDONE, PaymentLine, Reason, Refund
from bookings.reservations.models import STANDING, Booking


def is_a_sent_cancellation(refund: Refund) -> bool:
    """Return whether a refund is for a cancellation, and can no longer be stopped."""
    return refund.reason in CAN_BE_UNDONE and refund.status != Refund.Status.PLANNED


def has_yet_to_pay_again(booking: Booking) -> bool:
    """Return whether a party that was refunded owes for her seat, or for what the card bought."""
    if booking.own_ticket.due and booking.own_ticket.paid is None:
        return True
    refunded = PaymentLine.objects.filter(
        payment__booking=booking, payment__refunds__reason__in=CAN_BE_UNDONE
    )
    purchases = booking.purchases.filter(card_lines__in=refunded)
    return any(each.due for each in purchases)


def count_paying_again(events: Sequence[Event]) -> int:
    """Return how many parties were refunded when these nights were canceled, and have not paid.

    For a night that is still canceled, those are the parties that would owe if it were put back on.
    """
    sent = Refund.objects.filter(payment__booking__event__in=events, reason=Reason.CALLED_OFF)
    sent = sent.exclude(status=Refund.Status.PLANNED)
    refunded = Booking.objects.filter(status__in=STANDING, pk__in=sent.values("payment__booking"))
    return sum(map(has_yet_to_pay_again, refunded.prefetch_related("tickets")))
