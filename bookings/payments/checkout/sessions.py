"""Sending a buyer to Stripe, and asking what became of her. None of this runs under a lock."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from uuid import UUID

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.payments.checkout.orders import SESSION_LIFE, TIME_TO_OPEN, create_payment
from bookings.payments.checkout.outcomes import (
    abandon_payment,
    apply_session,
    record_session,
    release_hold,
)
from bookings.payments.gateway import BadKey, Gateway, GatewayError, Order, Rejected, Unreachable
from bookings.payments.jobs import email_receipt
from bookings.payments.models import UNDECIDED, Account, Payment
from bookings.payments.promos import normalize_code
from bookings.reservations.models import Booking
from core.refusal import Refused
from core.ui.dates import long_day


def check_out(
    booking: Booking, *, code: str = "", extra: int = 0, id: UUID | None = None
) -> Payment | None:
    """A booking has one session at a time, so it cannot be paid twice."""
    if earlier := _undecided(booking):
        with suppress(GatewayError):
            refresh_from_stripe(earlier)
        if earlier.is_undecided and not _is_the_same(earlier, code, extra):
            _back_out_of(earlier)
        if earlier.is_paid:
            return earlier
    try:
        payment = create_payment(booking, code, extra, id)
    except Refused:
        release_hold(booking)
        raise
    if payment and payment.status == Payment.Status.OPEN and not payment.session_id:
        _open(payment)
    if payment and not (payment.is_paid or payment.status == Payment.Status.OPEN):
        raise _unreachable()
    return payment


def back_out(booking: Booking) -> None:
    if payment := _undecided(booking):
        _back_out_of(payment)
    else:
        release_hold(booking)


def refresh_from_stripe(payment: Payment) -> None:
    """Bring it up to date with Stripe, and expire its session if it is no longer wanted."""
    if payment.session_id:
        gateway, is_wanted = Gateway.of(payment.venue.pk), payment.status == Payment.Status.OPEN
        ask = gateway.session if is_wanted else gateway.expire
        apply_session(payment, ask(payment.session_id))
    elif payment.status != Payment.Status.OPEN or _age_is_past_opening(payment):
        abandon_payment(payment)


def readdress(booking: Booking, former_key: str) -> None:
    hers = booking.payments.filter(ticket_key=former_key, status=Payment.Status.PAID)
    for payment in hers.filter(seat_price__gt=0).exclude(email=booking.email):
        email_receipt(payment)
    hers.update(name=booking.name, email=booking.email, ticket_key=booking.own_ticket.key)


@contextmanager
def recording_stripe_errors(venue_id: UUID) -> Iterator[None]:
    """For staff to read, until a call goes through."""
    account = Account.objects.filter(venue=venue_id)
    try:
        yield
    except GatewayError as trouble:
        account.update(trouble=str(trouble))
        raise
    account.exclude(trouble="").update(trouble="")


def _undecided(booking: Booking) -> Payment | None:
    return booking.payments.filter(status__in=UNDECIDED).first()


def _age_is_past_opening(payment: Payment) -> bool:
    return timezone.now() > payment.created_at + TIME_TO_OPEN


def _is_the_same(payment: Payment, code: str, extra: int) -> bool:
    same_code = not code or (
        payment.promo is not None and payment.promo.code == normalize_code(code)
    )
    same_seats = extra == (payment.seats if payment.is_for_extras else 0)
    return payment.status == Payment.Status.OPEN and same_code and same_seats


def _back_out_of(payment: Payment) -> None:
    """Stripe is asked first, in case she has paid. Her seats are freed even if it cannot say."""
    if payment.session_id:
        with suppress(GatewayError):
            apply_session(payment, Gateway.of(payment.venue.pk).expire(payment.session_id))
    abandon_payment(payment)


def _open(payment: Payment) -> None:
    event = payment.event
    wanted = Order(
        payment.pk,
        f"{event.title}, {long_day(event.starts_at, event.venue)}",
        payment.seats,
        payment.seat_price,
        payment.currency,
        payment.email,
        return_url=payment.site + reverse("paid", args=[payment.key]),
        back_url=payment.site + reverse("backed_out", args=[payment.key]),
        expires_at=payment.created_at + SESSION_LIFE,
    )
    try:
        with recording_stripe_errors(event.venue_id):
            session = Gateway.of(event.venue_id).open_session(wanted)
    except GatewayError as trouble:
        # If Stripe did make the session, nobody has its address, so it cannot be paid.
        abandon_payment(payment, unless_opened=True)
        if payment.status != Payment.Status.OPEN:
            raise _refusal_for(trouble) from trouble
    else:
        record_session(payment, session)


def _refusal_for(trouble: GatewayError) -> Refused:
    if isinstance(trouble, Unreachable):
        return _unreachable()
    assert isinstance(trouble, BadKey | Rejected)
    reason = _("This venue cannot take your card just now. Nothing was charged. Please tell them.")
    return Refused("cards_refused", reason)


def _unreachable() -> Refused:
    reason = _("Card payments are not answering. Nothing was charged. Try again in a few minutes.")
    return Refused("stripe_unreachable", reason, status=503)
