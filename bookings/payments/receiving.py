"""What becomes of a checkout. Each step can come twice, late or in any order."""

from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone

from bookings.events.models import MAX_PARTY
from bookings.payments import queueing
from bookings.payments.gateway import Session
from bookings.payments.locks import lock_payment
from bookings.payments.models import UNDECIDED, Payment, Reason
from bookings.payments.squaring import plan_refund
from bookings.reservations.booking import confirm, has_booked_again
from bookings.reservations.changing import add_guests
from bookings.reservations.models import Booking, PaidBy, Status
from bookings.reservations.storing import store
from bookings.reservations.waitlist import lock_booking, pass_on_when_it_runs_out, settle


@transaction.atomic
def note_opened(payment: Payment, session: Session) -> None:
    """If it was given up meanwhile, nobody is sent there."""
    lock_payment(payment)
    if payment.is_undecided:
        payment.session_id, payment.url = session.id, session.url
        payment.save()


def hear_of_session(payment: Payment, session: Session) -> None:
    if session.is_paid:
        receive(payment, session.intent_id)
    elif session.is_expired:
        give_up(payment, has_expired=True)


@transaction.atomic
def receive(payment: Payment, intent_id: str) -> None:
    """The money buys its seats if it still can, and whatever it does not buy goes back."""
    booking = lock_payment(payment)
    if payment.is_paid:
        return
    payment.status = Payment.Status.CLOSED  # So that moving the seats does not try to square it.
    payment.save()
    seated = booking.tickets.filter(pk__in=_take_seats(payment, booking), paid=None)
    # The door takes no lock on the event, so hers are counted after they are marked.
    bought = [
        each
        for each in seated
        if seated.filter(pk=each.pk).update(paid=payment.seat_price, paid_by=PaidBy.CARD)
    ]
    payment.tickets.set(bought)
    payment.status, payment.paid_at = Payment.Status.PAID, timezone.now()
    payment.intent_id, payment.url = intent_id, ""
    payment.save()
    Booking.objects.filter(pk=booking.pk).update(updated_at=timezone.now())
    if unused := (payment.seats - len(bought)) * payment.seat_price:
        queueing.mail_of_refund(plan_refund(payment, unused, Reason.NO_SEAT))
    if bought and payment.amount:
        queueing.mail_receipt(payment)
    _let_go(payment, booking)


@transaction.atomic
def give_up(payment: Payment, *, has_expired: bool = False, unless_opened: bool = False) -> None:
    """Free what it held. A session that may still be open is left for a job to expire."""
    booking = lock_payment(payment)
    if not payment.is_undecided or (unless_opened and payment.session_id):
        return
    is_over = has_expired or not payment.session_id
    payment.status = Payment.Status.CLOSED if is_over else Payment.Status.CLOSING
    payment.url = ""
    payment.save()
    if not is_over:
        queueing.close(payment)
    _let_go(payment, booking)


@transaction.atomic
def give_up_hold(booking: Booking) -> None:
    """For a new booking that never got as far as a checkout."""
    lock_booking(booking)
    if booking.awaits_payment and not booking.payments.filter(status__in=UNDECIDED).exists():
        _end_hold(booking)
        settle(booking.event)


def _take_seats(payment: Payment, booking: Booking) -> list[UUID]:
    """Gives the tickets that it is to pay for. Late money may have seats that nobody waits for."""
    event, site = booking.event, payment.site
    needs_seats = payment.is_for_extras or not booking.is_live
    if event.is_cancelled or not event.price or (needs_seats and not event.is_ahead):
        return []
    if payment.is_for_extras:
        if booking.extra_seats < payment.seats and not _has_room(booking, payment.seats, site):
            return []
        if not booking.is_live or booking.seats + payment.seats > MAX_PARTY:
            return []
        booking.expires_at, ids = None, [uuid4() for _seat in range(payment.seats)]
        add_guests(booking, ids, site)
        return ids
    ids = list(payment.tickets.values_list("pk", flat=True))
    if not booking.is_live:
        may_come_back = booking.status == Status.EXPIRED and not has_booked_again(booking)
        if booking.tickets.filter(paid=None).exclude(pk__in=ids).exists():
            return []
        if not (
            booking.awaits_a_yes or (may_come_back and _has_room(booking, booking.seats, site))
        ):
            return []
        confirm(booking, site)
    return ids


def _has_room(booking: Booking, seats: int, site: str) -> bool:
    left = settle(booking.event, site)
    event = booking.event
    booking.refresh_from_db()
    booking.event = event
    return left >= seats


def _let_go(payment: Payment, booking: Booking) -> None:
    """An offer goes back to its own deadline, so that she can fetch another card."""
    if booking.awaits_payment:
        _end_hold(booking)
    elif booking.extra_seats:
        booking.expires_at = None
        store(booking)
    elif booking.awaits_a_yes and booking.expires_at and payment.offer_ended_at:
        booking.expires_at = min(booking.expires_at, payment.offer_ended_at)
        store(booking)
        pass_on_when_it_runs_out(booking, payment.site)
    settle(booking.event, payment.site)


def _end_hold(booking: Booking) -> None:
    """The request that made it can then be sent again, to try again."""
    booking.status, booking.expires_at, booking.request_id = Status.EXPIRED, None, ""
    store(booking)
