"""Record what becomes of a checkout. Each step can come twice, late or in any order."""

from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone

from bookings.events.models import MAX_PARTY
from bookings.payments import jobs
from bookings.payments.gateway import Session
from bookings.payments.lines import use_lines
from bookings.payments.locks import lock_payment
from bookings.payments.models import UNDECIDED, Payment, Reason
from bookings.payments.seat_sync import plan_refund
from bookings.reservations.booking import confirm
from bookings.reservations.booking_checks import has_booked_again
from bookings.reservations.models import Booking, PaidBy, Status
from bookings.reservations.orders import Seats
from bookings.reservations.party_changes import add_guests
from bookings.reservations.saving import save_with_webhooks_and_refunds
from bookings.reservations.stock import Stock, claim_stock
from bookings.reservations.waitlist import advance_waitlist, lock_booking, schedule_expiry


@transaction.atomic
def record_session(payment: Payment, session: Session) -> None:
    """Store a payment's new session at Stripe.

    If the payment was given up meanwhile, the session is not stored, so nobody is sent there.
    """
    lock_payment(payment)
    if payment.is_undecided:
        payment.session_id, payment.url = session.id, session.url
        payment.save()


def apply_session(payment: Payment, session: Session) -> None:
    """Record the payment if Stripe's session is paid, or abandon it if that has expired."""
    if session.is_paid:
        record_payment(payment, session.intent_id)
    elif session.is_expired:
        abandon_payment(payment, has_expired=True)


@transaction.atomic
def record_payment(payment: Payment, intent_id: str) -> None:
    """Mark a payment as paid, and give it its seats if they can still be had.

    Any money that buys nothing is refunded.
    """
    booking = lock_payment(payment)
    if payment.is_paid:
        return
    # It is closed for now, so that `sync_payments_with_seats` skips it while the seats change.
    payment.status = Payment.Status.CLOSED
    payment.save()
    used = _buy_lines(payment, booking) if payment.is_itemized else _buy_seats(payment, booking)
    payment.status, payment.paid_at = Payment.Status.PAID, timezone.now()
    payment.intent_id, payment.url = intent_id, ""
    payment.save()
    Booking.objects.filter(pk=booking.pk).update(updated_at=timezone.now())
    if unused := payment.amount - used:
        jobs.email_refund_notice(plan_refund(payment, unused, Reason.NO_SEAT))
    if used:
        jobs.email_receipt(payment)
    _release_seats(payment, booking)


def _buy_seats(payment: Payment, booking: Booking) -> int:
    """Mark the seats of a payment at one price as paid, and return how much of it that uses."""
    seats = booking.tickets.filter(pk__in=_take_seats(payment, booking), paid=None)
    payment.tickets.set(bought := list(seats))
    seats.update(paid=payment.seat_price, paid_by=PaidBy.CARD)
    if payment.seat_price < payment.full_price:
        payment.tickets.exclude(price=None).update(price=payment.seat_price)
    return len(bought) * payment.seat_price


def _buy_lines(payment: Payment, booking: Booking) -> int:
    """Seat the party if need be, pay for what it still owes, and return how much that uses."""
    if not booking.stands and booking.event.is_ahead:
        charged = payment.lines.exclude(ticket=None).values("ticket")
        if not any(each.due for each in booking.tickets.exclude(pk__in=charged)):
            _seat_the_payer(booking, payment.site)
    return use_lines(payment) if booking.stands else 0


@transaction.atomic
def abandon_payment(
    payment: Payment, *, has_expired: bool = False, unless_opened: bool = False
) -> None:
    """Give up a payment, and free the seats that it held.

    A session that may still be open is left for a job to expire.
    """
    booking = lock_payment(payment)
    if not payment.is_undecided or (unless_opened and payment.session_id):
        return
    is_over = has_expired or not payment.session_id
    payment.status = Payment.Status.CLOSED if is_over else Payment.Status.CLOSING
    payment.url = ""
    payment.save()
    if not is_over:
        jobs.schedule_session_expiry(payment)
    _release_seats(payment, booking)


@transaction.atomic
def release_hold(booking: Booking) -> None:
    """Free the seats of a new booking that never got as far as a checkout."""
    lock_booking(booking)
    if booking.awaits_payment and not booking.payments.filter(status__in=UNDECIDED).exists():
        _end_hold(booking)
        advance_waitlist(booking.event)


def _take_seats(payment: Payment, booking: Booking) -> list[UUID]:
    """Take the seats for a payment, and return the ids of the tickets that it pays for.

    Money that comes late gets seats only if nobody is waiting for them.
    """
    event, site = booking.event, payment.site
    needs_seats = payment.is_for_extras or not booking.is_confirmed
    if event.is_cancelled or not event.has_prices or (needs_seats and not event.is_ahead):
        return []
    if payment.is_for_extras:
        if booking.extra_seats < payment.seats and not _has_room(booking, payment.seats, site):
            return []
        if not booking.is_confirmed or booking.seats + payment.seats > MAX_PARTY:
            return []
        if (kind := payment.ticket_kind) and not Stock(event).has_seats(kind, payment.seats):
            return []
        booking.expires_at, ids = None, [uuid4() for _seat in range(payment.seats)]
        price = payment.seat_price if event.has_price_list else None
        add_guests(booking, ids, site, Seats(kind, [price] * payment.seats))
        return ids
    ids = list(payment.tickets.values_list("pk", flat=True))
    if not booking.is_confirmed and not booking.tickets.filter(paid=None).exclude(pk__in=ids):
        _seat_the_payer(booking, site)
    return ids if booking.is_confirmed else []


def _seat_the_payer(booking: Booking, site: str) -> None:
    """Confirm a party whose seats are held for it, or whose hold ran out and can be had again."""
    may_come_back = (
        booking.status == Status.EXPIRED
        and not has_booked_again(booking)
        and _has_room(booking, booking.seats, site)
        and claim_stock(booking, may_reprice=False)
    )
    if booking.awaits_a_yes or may_come_back:
        confirm(booking, site)


def _has_room(booking: Booking, seats: int, site: str) -> bool:
    left = advance_waitlist(booking.event, site)
    event = booking.event
    booking.refresh_from_db()
    booking.event = event
    return left >= seats


def _release_seats(payment: Payment, booking: Booking) -> None:
    """End the hold that a payment had on seats.

    An offer goes back to its own deadline, so that she can try another way to pay.
    """
    if booking.awaits_payment:
        _end_hold(booking)
    elif booking.extra_seats:
        booking.expires_at = None
        save_with_webhooks_and_refunds(booking)
    elif booking.awaits_a_yes and booking.expires_at and payment.offer_ended_at:
        booking.expires_at = min(booking.expires_at, payment.offer_ended_at)
        save_with_webhooks_and_refunds(booking)
        schedule_expiry(booking, payment.site)
    advance_waitlist(booking.event, payment.site)


def _end_hold(booking: Booking) -> None:
    """Expire a held booking. Its request id is cleared, so the same request can try again."""
    booking.status, booking.expires_at, booking.request_id = Status.EXPIRED, None, ""
    save_with_webhooks_and_refunds(booking)
