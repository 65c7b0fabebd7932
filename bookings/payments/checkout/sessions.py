"""Send a buyer to Stripe, and ask what became of her payment. None of this runs under a lock."""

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
from bookings.payments.lines import items_of
from bookings.payments.models import UNDECIDED, Account, Payment
from bookings.payments.promos import normalize_code
from bookings.reservations.models import Booking
from core.players.names import name_key
from core.refusal import Refused
from core.ui.dates import long_day


def check_out(
    booking: Booking, *, code: str = "", extra: int = 0, id: UUID | None = None
) -> Payment | None:
    """Start or resume a booking's checkout, and return its payment, or None if nothing is owed.

    A booking has one session at a time, so it cannot be paid twice.
    """
    if earlier := _undecided_payment(booking):
        with suppress(GatewayError):
            refresh_from_stripe(earlier)
        if earlier.is_undecided and not _is_same_order(earlier, code, extra):
            _back_out_of(earlier)
        if earlier.is_paid:
            return earlier
    try:
        payment = create_payment(booking, code, extra, id)
    except Refused:
        release_hold(booking)
        raise
    if payment and payment.status == Payment.Status.OPEN and not payment.session_id:
        _open_session(payment)
    if payment and not (payment.is_paid or payment.status == Payment.Status.OPEN):
        raise _unreachable()
    return payment


def back_out(booking: Booking) -> None:
    """End a booking's checkout and free its held seats, unless it turns out to be paid."""
    if payment := _undecided_payment(booking):
        _back_out_of(payment)
    else:
        release_hold(booking)


def refresh_from_stripe(payment: Payment) -> None:
    """Bring a payment up to date with Stripe, and expire its session if it is no longer wanted."""
    if payment.session_id:
        gateway, is_wanted = Gateway.of(payment.venue.pk), payment.status == Payment.Status.OPEN
        ask = gateway.session if is_wanted else gateway.expire
        apply_session(payment, ask(payment.session_id))
    elif payment.status != Payment.Status.OPEN or _is_too_old_to_open(payment):
        abandon_payment(payment)


def readdress(booking: Booking, former_key: str) -> None:
    """Give a booker's payments her corrected name, address and link.

    A new address gets the receipts again.
    """
    her_payments = booking.payments.filter(ticket_key=former_key, status=Payment.Status.PAID)
    for payment in her_payments.with_money().exclude(email=booking.email):
        email_receipt(payment)
    her_payments.update(name=booking.name, email=booking.email, ticket_key=booking.own_ticket.key)


def hand_back(booking: Booking) -> None:
    """Give a booker the payments that she made before she handed this booking on.

    Her name and her address must both be the same, since a household may share an address.
    """
    same_address = booking.payments.filter(status=Payment.Status.PAID, email__iexact=booking.email)
    for payment in same_address.exclude(email=""):
        if name_key(payment.name) == name_key(booking.name):
            payment.ticket_key = booking.own_ticket.key
            payment.save(update_fields=["ticket_key"])


@contextmanager
def recording_stripe_errors(venue_id: UUID) -> Iterator[None]:
    """Save any error from Stripe on the venue's account, for staff to read.

    The next call that goes through clears it.
    """
    account = Account.objects.filter(venue=venue_id)
    try:
        yield
    except GatewayError as trouble:
        account.update(trouble=str(trouble))
        raise
    account.exclude(trouble="").update(trouble="")


def _undecided_payment(booking: Booking) -> Payment | None:
    return booking.payments.filter(status__in=UNDECIDED).first()


def _is_too_old_to_open(payment: Payment) -> bool:
    return timezone.now() > payment.created_at + TIME_TO_OPEN


def _is_same_order(payment: Payment, code: str, extra: int) -> bool:
    same_code = not code or (
        payment.promo is not None and payment.promo.code == normalize_code(code)
    )
    same_seats = extra == (payment.seats if payment.is_for_extras else 0)
    return payment.status == Payment.Status.OPEN and same_code and same_seats


def _back_out_of(payment: Payment) -> None:
    """Expire a payment's session, and abandon the payment.

    Stripe is asked first, in case she has paid. Her seats are freed even if it cannot say.
    """
    if payment.session_id:
        with suppress(GatewayError):
            apply_session(payment, Gateway.of(payment.venue.pk).expire(payment.session_id))
    abandon_payment(payment)


def _open_session(payment: Payment) -> None:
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
        items=tuple((each.words, each.amount) for each in items_of(payment)),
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
