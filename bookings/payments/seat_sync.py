"""Keep payments in line with seats, whenever either changes.

It never calls Stripe itself. All the money of a payment is in one of three states: it pays for a
seat or a purchase that still stands or is spent, the venue keeps it because that was given up
after the cut-off, or it is due as a refund.
"""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from bookings.events.models import Event
from bookings.events.money_hooks import Paid
from bookings.payments import jobs, lines
from bookings.payments.kept_money import use_kept_money
from bookings.payments.models import CAN_BE_UNDONE, Payment, PaymentLine, Reason, Refund
from bookings.reservations.booking import confirm
from bookings.reservations.models import STANDING, Booking, PaidBy, Ticket

TIME_TO_UNDO = timedelta(minutes=5)  # A cancellation can be a slip, and a refund cannot be undone.


def sync_payments_with_seats(booking: Booking) -> None:
    """Refund or keep money that no longer buys a seat, and close any unwanted checkout.

    Call it with the event locked.
    """
    payments = booking.payments.filter(status__in=[Payment.Status.OPEN, Payment.Status.PAID])
    for payment in payments.order_by("-status", "created_at"):  # Paid ones may lower her bill.
        payment.booking = booking
        if payment.is_paid:
            _sync_paid(payment)
        elif not _is_wanted(payment):
            payment.status, payment.url = Payment.Status.CLOSING, ""
            payment.save()
            jobs.schedule_session_expiry(payment)


def sync_event_payments(event: Event) -> None:
    """Bring the payments of an event that has just changed into line with it."""
    if event.venue.takes_card_payments:
        may_change = (
            Q(payments__status=Payment.Status.OPEN)
            | Q(payments__refunds__status=Refund.Status.PLANNED)
            | Q(payments__refunds__reason=Reason.BY_STAFF)  # It is set against its lines again.
        )
        bookings = event.bookings.filter(
            Q(payments__isnull=False) if event.is_cancelled else may_change
        )
        for booking in bookings.distinct():
            if booking.awaits_payment and event.is_ahead and not event.is_paid_first:
                confirm(booking)
            sync_payments_with_seats(booking)


def count_paid(events: Sequence[Event]) -> Paid:
    """Return whether these events' seats have been paid for, and what canceling would refund."""
    payments = Payment.objects.filter(booking__event__in=events)
    payments = payments.exclude(status=Payment.Status.CLOSED)
    paid = payments.filter(status=Payment.Status.PAID, booking__event__is_cancelled=False)
    to_refund = Counter[str]()
    paid = paid.exclude(booking__event__venue__least_charge=None)
    for each in paid.prefetch_related("refunds", "disputes"):
        to_refund[each.currency] += max(each.unclaimed - each.disputed, 0)
    marked = Ticket.objects.filter(booking__event__in=events, paid__gt=0)
    return Paid(payments.exists() or marked.exists(), to_refund)


def plan_refund(payment: Payment, amount: int, reason: str, **more: Any) -> Refund:
    """Create a refund, and queue the job that sends it. That waits if the cause can be undone."""
    refund = payment.refunds.create(amount=amount, reason=reason, **more)
    wait = TIME_TO_UNDO if reason in CAN_BE_UNDONE else timedelta()
    jobs.schedule_refund(refund, timezone.now() + wait)
    return refund


def amount_without_seat(payment: Payment) -> int:
    """Return how much of a payment buys nothing and is not yet due as a refund.

    It is below zero after a refund out of goodwill, unless that was for tickets that are drawn.
    """
    if payment.booking.stands:
        return payment.unclaimed - payment.in_use + lines.refunds_for_drawn_tickets(payment).total()
    return payment.unclaimed - sum(e.used - e.refunded for e in lines.spent_lines(payment))


def _sync_paid(payment: Payment) -> None:
    booking, event = payment.booking, payment.event
    undone = [Reason.CANCELLED] * booking.is_confirmed + [Reason.CALLED_OFF] * (
        not event.is_cancelled
    )
    payment.refunds.filter(status=Refund.Status.PLANNED, reason__in=undone).delete()
    has_shrunk = payment.is_itemized and lines.release_unneeded(payment)
    spare = max(amount_without_seat(payment), 0)
    kept = 0 if event.is_cancelled else min(payment.kept, spare)
    if spare > kept and (event.is_cancelled or payment.is_refundable):
        plan_refund(payment, spare - kept, _reason_for_refund(booking, has_shrunk))
    else:
        kept = spare
    was_kept, payment.kept = payment.kept, kept
    if kept and booking.stands:
        use_kept_money(payment)
    if payment.kept != was_kept:
        payment.save(update_fields=["kept"])
    spent = [] if booking.stands else lines.spent_lines(payment)
    kept_was_refunded = kept < was_kept and not event.is_cancelled
    if not booking.stands and (kept_was_refunded or _has_gone_back(payment)):
        mark_as_owed_again(payment, spent)  # If the booking is restored now, she has it to pay for.
    if payment.is_itemized:
        settled = lines.refunds_for_drawn_tickets(payment).total()
        lines.spread_goodwill(payment, max(-amount_without_seat(payment), 0) + settled)


def _reason_for_refund(booking: Booking, has_shrunk: bool) -> Reason:
    if not booking.stands:
        return Reason.CALLED_OFF if booking.event.is_cancelled else Reason.CANCELLED
    return Reason.FEWER_ITEMS if has_shrunk else Reason.FEWER_SEATS


def mark_as_owed_again(payment: Payment, keeping: Sequence[PaymentLine] = ()) -> None:
    """Take a payment off all that it paid for, except the lines in `keeping`."""
    if payment.is_itemized:
        lines.release_all(payment, keeping)
        lines.spread_goodwill(payment, sum(each.refunded for each in keeping))
    else:
        Ticket.objects.filter(payments=payment).update(paid=None, paid_by=PaidBy.DOOR)
        payment.tickets.clear()


def _has_gone_back(payment: Payment) -> bool:
    """Return whether a payment was returned, so that it pays for nothing after a restore.

    A seat that staff refunded out of goodwill stays free when only the night was called off,
    even if she had given up another part of her order before that.
    """
    sent = [e for e in payment.refunds.all() if e.is_promised and e.status != Refund.Status.PLANNED]
    may_be_for_the_night = (*CAN_BE_UNDONE, Reason.IN_STRIPE)
    if payment.booking.status in STANDING and all(
        e.reason not in may_be_for_the_night for e in sent
    ):
        return False
    in_full = 0 < payment.amount <= sum(each.amount for each in sent)
    return in_full or any(each.reason in CAN_BE_UNDONE for each in sent)


def _is_wanted(payment: Payment) -> bool:
    booking = payment.booking
    event = booking.event
    if not (event.is_ahead and event.has_prices and payment.is_the_bookers):
        return False
    if payment.is_for_extras:
        return booking.extra_seats == payment.seats
    if payment.is_itemized:
        return (booking.stands or booking.awaits_a_yes) and lines.is_what_she_owes(payment)
    owed = set(booking.tickets.filter(paid=None, part_paid=0, price=None))
    is_what_she_owes = len(owed) == payment.seats and owed == set(payment.tickets.all())
    return (booking.is_confirmed or booking.awaits_a_yes) and is_what_she_owes
