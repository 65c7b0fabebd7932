"""Price seats and hold them, before Stripe is called."""

from datetime import timedelta
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.models import Admission, Event
from bookings.payments.checkout.outcomes import record_payment
from bookings.payments.currencies import chargeable, least_charge
from bookings.payments.models import UNDECIDED, Account, Payment, Promo
from bookings.payments.promos import promo_for
from bookings.payments.seat_sync import sync_payments_with_seats
from bookings.reservations.booking import check_not_cancelled, confirm
from bookings.reservations.deadlines import TIME_TO_PAY
from bookings.reservations.models import Booking, PaidBy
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
    ahead = account and account.for_door_nights and event.entry == Admission.DOOR
    is_enough = event.price >= least_charge(event.currency)
    return account if event.entry == Admission.CARD or (ahead and is_enough) else None


@transaction.atomic
def create_payment(booking: Booking, code: str, extra: int, id: UUID | None) -> Payment | None:
    """Create the payment for what a booking owes, or for `extra` seats, and hold the seats.

    Return None if she owes nothing. A double tap gets the same payment.
    """
    left, now = lock_booking(booking), timezone.now()
    if again := _repeated_payment(booking, id):
        return again
    event, owed = booking.event, [] if extra else list(booking.tickets.filter(paid=None))
    _check_may_pay(booking, extra, left)
    if not (event.price and (extra or owed)):
        if booking.awaits_a_yes:
            confirm(booking)
        return None
    if extra and (earlier := _reuse_kept_money(booking, extra)):
        return earlier
    if not (account := stripe_account_for(event)):
        raise Refused("no_cards", _("This night cannot be paid by card."))
    seats = extra or len(owed)
    promo = promo_for(event, code, seats) if code else None
    payment = Payment.objects.create(
        id=id if id and not Payment.objects.filter(pk=id).exists() else uuid4(),
        booking=booking,
        seats=seats,
        is_for_extras=bool(extra),
        full_price=event.price,
        seat_price=_seat_price(event, seats, promo),
        currency=event.currency,
        promo=promo,
        refund_hours=account.refund_hours,
        starts_at=event.starts_at,
        name=booking.name,
        email=booking.email,
        ticket_key=booking.own_ticket.key,
        served_at=site_url(),
        is_test=account.is_test,
        offer_ended_at=booking.expires_at,
        created_at=now,
    )
    payment.tickets.set(owed)
    if extra or (booking.awaits_a_yes and booking.expires_at):
        _hold_seats(booking, extra)
    if not payment.amount:
        record_payment(payment, intent_id="")
    return payment


def _repeated_payment(booking: Booking, id: UUID | None) -> Payment | None:
    """Return the payment that this request has paid already, or else one that is under way."""
    paid = booking.payments.filter(pk=id, status=Payment.Status.PAID).first() if id else None
    return paid or booking.payments.filter(status__in=UNDECIDED).first()


def _seat_price(event: Event, seats: int, promo: Promo | None) -> int:
    """Return what each seat is charged, which is 0 if the total is too small for Stripe."""
    currency = event.currency
    price = chargeable(promo.discounted_price(event.price) if promo else event.price, currency)
    return price if seats * price >= least_charge(currency) else 0


def _check_may_pay(booking: Booking, extra: int, left: int) -> None:
    check_not_cancelled(booking.event)
    if not booking.event.is_ahead:
        raise Refused("booking_closed", _("This night has started. Pay at the door."))
    if not (booking.is_confirmed or (booking.awaits_a_yes and not extra)):
        raise Refused("no_seats", _("No seats are held for you, so there is nothing to pay."))
    if booking.imported and not extra:
        raise Refused("paid_elsewhere", _("This booking was made elsewhere, and is paid there."))
    if extra:
        check_may_grow(booking, extra, left)


def _reuse_kept_money(booking: Booking, extra: int) -> Payment | None:
    """Pay for extra seats with money that the venue kept, and return the payment if it did.

    Seats that she gave up after the cut-off were not refunded, so they are still paid for.
    """
    enough = booking.payments.filter(seat_price__gt=0, kept__gte=extra * F("seat_price"))
    if payment := enough.first():
        booking.expires_at = None
        add_guests(booking, ids := [uuid4() for _seat in range(extra)])
        (tickets := booking.tickets.filter(pk__in=ids)).update(
            paid=payment.seat_price, paid_by=PaidBy.CARD
        )
        payment.tickets.add(*tickets)
        sync_payments_with_seats(booking)
    return payment


def _hold_seats(booking: Booking, extra: int) -> None:
    until = timezone.now() + TIME_TO_PAY
    booking.expires_at, booking.extra_seats = max(booking.expires_at or until, until), extra
    save_with_webhooks_and_refunds(booking)
    schedule_expiry(booking)
