"""Price seats and hold them, before Stripe is called."""

from datetime import timedelta
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.models import Admission, Event
from bookings.payments.checkout.outcomes import record_payment
from bookings.payments.currencies import chargeable, least_charge
from bookings.payments.kept_money import seats_kept
from bookings.payments.lines import lines_due, needs_lines
from bookings.payments.models import UNDECIDED, Account, Payment, PaymentLine, Promo
from bookings.payments.promos import apply_code, promo_for, promo_of
from bookings.reservations.booking import confirm
from bookings.reservations.booking_checks import check_not_cancelled
from bookings.reservations.deadlines import TIME_TO_PAY
from bookings.reservations.models import Booking
from bookings.reservations.orders import Seats, more_seats
from bookings.reservations.party_changes import add_guests, check_may_grow
from bookings.reservations.saving import save_with_webhooks_and_refunds
from bookings.reservations.waitlist import lock_booking, schedule_expiry
from core.refusal import Refused
from core.ui.links import site_url

# Stripe's shortest is 30 minutes from when it gets the call, by its own clock.
SESSION_LIFE = timedelta(minutes=33)
TIME_TO_OPEN = timedelta(minutes=2)


def stripe_account_for(event: Event) -> Account | None:
    """Return the venue's Stripe account if this night can be paid by card, or else None."""
    if event.has_former_currency:
        return None
    account = Account.objects.filter(venue=event.venue_id).first()
    # At a free night, only the extras and gifts of a price list cost anything.
    ahead = account and account.for_door_nights and event.entry != Admission.LINK
    is_enough = event.has_price_list or event.price >= least_charge(event.currency)
    return account if event.entry == Admission.CARD or (ahead and is_enough) else None


@transaction.atomic
def create_payment(booking: Booking, code: str, extra: int, id: UUID | None) -> Payment | None:
    """Create the payment for what a booking owes, or for `extra` seats, and hold the seats.

    Return None if she owes nothing. A double tap gets the same payment.
    """
    left = lock_booking(booking)
    if again := _repeated_payment(booking, id):
        return again
    _check_may_pay(booking, extra, left)
    if extra:
        payment = _for_more_seats(booking, code, extra, id)
    elif needs_lines(booking):
        payment = _for_her_bill(booking, code, id)
    else:
        payment = _for_her_seats(booking, code, id)
    if payment is None and booking.awaits_a_yes:
        confirm(booking)
    if payment is None or payment.is_paid:
        return payment
    if extra or (booking.awaits_a_yes and booking.expires_at):
        _hold_seats(booking, extra)
    if not payment.amount:
        record_payment(payment, intent_id="")
    return payment


def _for_her_seats(booking: Booking, code: str, id: UUID | None) -> Payment | None:
    owed = list(booking.tickets.filter(paid=None, price=None))
    if not (booking.event.price and owed):
        return None
    payment = _at_one_price(booking, code, len(owed), booking.event.price, id)
    payment.tickets.set(owed)
    return payment


def _for_more_seats(booking: Booking, code: str, extra: int, id: UUID | None) -> Payment | None:
    if not booking.event.has_prices:
        return None
    seats = more_seats(booking, extra)
    price = seats.kind.price if seats.kind else booking.event.price
    return _reuse_kept_money(booking, seats) or _at_one_price(
        booking, code, extra, price, id, is_for_extras=True, ticket_kind=seats.kind
    )


def _for_her_bill(booking: Booking, code: str, id: UUID | None) -> Payment | None:
    """Create a payment with a line for each thing owed, unless that is too little for Stripe."""
    if code:
        apply_code(booking, code)
    lines = lines_due(booking)
    if (amount := sum(each.amount for each in lines)) < least_charge(booking.event.currency):
        return None
    seats = sum(each.ticket is not None for each in lines)
    prices = {"full_price": 0, "seat_price": 0, "lines_amount": amount}
    payment = _new_payment(booking, id, seats=seats, promo=promo_of(booking), **prices)
    for line in lines:
        line.payment = payment
    PaymentLine.objects.bulk_create(lines)
    return payment


def _at_one_price(
    booking: Booking, code: str, seats: int, price: int, id: UUID | None, **more: Any
) -> Payment:
    promo = promo_for(booking.event, code, seats) if code else None
    charged = _seat_price(price, booking.event.currency, seats, promo)
    return _new_payment(
        booking, id, seats=seats, full_price=price, seat_price=charged, promo=promo, **more
    )


def _new_payment(booking: Booking, id: UUID | None, **priced: Any) -> Payment:
    event, account = booking.event, _account_for(booking.event)
    return Payment.objects.create(
        id=id if id and not Payment.objects.filter(pk=id).exists() else uuid4(),
        booking=booking,
        currency=event.currency,
        refund_hours=account.refund_hours,
        starts_at=event.starts_at,
        name=booking.name,
        email=booking.email,
        ticket_key=booking.own_ticket.key,
        served_at=site_url(),
        is_test=account.is_test,
        offer_ended_at=booking.expires_at,
        created_at=timezone.now(),
        **priced,
    )


def _account_for(event: Event) -> Account:
    if not (account := stripe_account_for(event)):
        raise Refused("no_cards", _("This night cannot be paid by card."))
    return account


def _repeated_payment(booking: Booking, id: UUID | None) -> Payment | None:
    """Return the payment that this request has paid already, or else one that is under way."""
    paid = booking.payments.filter(pk=id, status=Payment.Status.PAID).first() if id else None
    return paid or booking.payments.filter(status__in=UNDECIDED).first()


def _seat_price(full_price: int, currency: str, seats: int, promo: Promo | None) -> int:
    """Return what each seat is charged, which is 0 if the total is too small for Stripe."""
    price = chargeable(promo.discounted_price(full_price) if promo else full_price, currency)
    return price if seats * price >= least_charge(currency) else 0


def _check_may_pay(booking: Booking, extra: int, left: int) -> None:
    check_not_cancelled(booking.event)
    if not booking.event.is_ahead:
        raise Refused("booking_closed", _("This night has started. Pay at the door."))
    if not (booking.is_confirmed or ((booking.awaits_a_yes or booking.stands) and not extra)):
        raise Refused("no_seats", _("No seats are held for you, so there is nothing to pay."))
    if booking.imported and not extra:
        raise Refused("paid_elsewhere", _("This booking was made elsewhere, and is paid there."))
    if extra:
        check_may_grow(booking, extra, left)


def _reuse_kept_money(booking: Booking, seats: Seats) -> Payment | None:
    """Add extra seats with money that the venue kept, and return its payment if there is enough.

    Seats that she gave up after the cut-off were not refunded, so they are still paid for.
    """
    if seats_kept(booking) < len(seats.prices):
        return None
    payment = booking.payments.filter(kept__gt=0).latest("created_at")
    booking.expires_at = None
    add_guests(booking, [uuid4() for _price in seats.prices], seats=seats)
    return payment


def _hold_seats(booking: Booking, extra: int) -> None:
    until = timezone.now() + TIME_TO_PAY
    booking.expires_at, booking.extra_seats = max(booking.expires_at or until, until), extra
    save_with_webhooks_and_refunds(booking)
    schedule_expiry(booking)
