"""Add, end and check promo codes."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Aggregate, Count, F, IntegerField, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bookings.events.models import Event
from bookings.payments import log_actions as log
from bookings.payments.models import Payment, Promo, PromoSeat, Refund
from bookings.reservations.models import ACTIVE, Booking
from bookings.reservations.saving import follow_bill
from core.accounts.models import User
from core.audit.actions import Money
from core.audit.recording import record
from core.limits.rates import WRONG_PROMO_CODES
from core.refusal import Invalid
from core.venues.models import Venue

MAX_PROMOS = 200


def normalize_code(code: str) -> str:
    return "".join(code.split()).upper()


def add_promo(
    venue: Venue,
    code: str,
    *,
    percent_off: int = 0,
    amount_off: int = 0,
    most_seats: int | None = None,
    last_day: date | None = None,
    event: Event | None = None,
    by: User | None = None,
) -> Promo:
    if not (code.isascii() and normalize_code(code).replace("-", "").isalnum()):
        raise Invalid("code", _("Use only the letters A to Z, digits and dashes."))
    if bool(percent_off) == bool(amount_off):
        raise Invalid("percent_off", _("Give either a percentage or an amount to take off."))
    if last_day and last_day < venue.today():
        raise Invalid("last_day", _("That day has passed."))
    if venue.promos.filter(is_ended=False).count() >= MAX_PROMOS:
        reason = _("A venue can have at most %(most)s codes. End one first.")
        raise Invalid("code", reason % {"most": MAX_PROMOS})
    try:
        with transaction.atomic():
            promo = venue.promos.create(
                code=normalize_code(code),
                percent_off=percent_off,
                amount_off=amount_off,
                most_seats=most_seats,
                last_day=last_day,
                event=event,
            )
            _note_codes(venue)
            if percent_off:
                record(by, log.PERCENT_PROMO_ADDED, venue, code=promo.code, percent=percent_off)
            else:
                amount = Money(amount_off, promo.currency)
                record(by, log.AMOUNT_PROMO_ADDED, venue, code=promo.code, amount=amount)
            return promo
    except IntegrityError as error:
        raise Invalid("code", _("You have this code already.")) from error


@transaction.atomic
def end_promo(promo: Promo, *, by: User | None = None) -> None:
    if Promo.objects.filter(pk=promo.pk, is_ended=False).update(is_ended=True):
        record(by, log.PROMO_ENDED, promo.venue, code=promo.code)
        _note_codes(promo.venue)


def _note_codes(venue: Venue) -> None:
    """Write on the venue whether it has any code, so that booking need not look for one."""
    # Writing first takes the row's lock, so a code that is being added meanwhile is counted.
    Venue.objects.filter(pk=venue.pk).update(has_promo_codes=True)
    venue.has_promo_codes = venue.promos.filter(is_ended=False).exists()
    venue.save(update_fields=["has_promo_codes"])


def promos_of(venue: Venue) -> QuerySet[Promo]:
    """Return a venue's codes that have not been ended.

    Each has `used`: the seats that are being bought with it, or were and are still booked.
    """
    payments = Payment.objects.filter(
        promo=OuterRef("pk"),
        lines_amount=0,
        booking__status__in=ACTIVE,
        booking__event__is_cancelled=False,
    )
    discounted = PromoSeat.objects.filter(
        promo=OuterRef("pk"),
        ticket__booking__status__in=ACTIVE,
        ticket__booking__event__is_cancelled=False,
    )
    paid = payments.filter(status=Payment.Status.PAID)
    # A seat that is given up is refunded or kept, so a payment with neither still has all its own.
    refunds = Refund.objects.filter(payment=OuterRef("pk"))
    whole = paid.filter(
        tickets=None, seat_price__gt=F("kept") + _total(refunds, "payment", Sum("amount"))
    )
    used = (
        _total(payments.filter(status=Payment.Status.OPEN), "promo", Sum("seats"))
        + _total(paid, "promo", Count("tickets"))
        + _total(whole, "promo", Sum("seats"))
        + _total(discounted, "promo", Count("pk"))
    )
    promos = venue.promos.filter(is_ended=False).select_related("event").order_by("code")
    return promos.annotate(used=used)


def _total(rows: QuerySet[Any], owner: str, total: Aggregate) -> Coalesce:
    """Return a subquery for a total over rows that all have one owner. With no rows, it is 0."""
    totals = rows.order_by().values(owner).annotate(total=total).values("total")
    return Coalesce(Subquery(totals), 0, output_field=IntegerField())


def check_code(event: Event, code: str, network: str, seats: int) -> None:
    """Raise `Invalid` if a code cannot be used, and count that against the network's limit."""
    if code:
        WRONG_PROMO_CODES.check(network)
        try:
            with transaction.atomic():
                promo_for(event, code, seats)
        except Invalid:
            WRONG_PROMO_CODES.spend(network)
            raise


def has_codes(event: Event) -> bool:
    """Return whether the venue has a code that is for this night, and has not run out."""
    if not event.venue.has_promo_codes:
        return False
    promos = Promo.objects.filter(Q(event=None) | Q(event=event), venue=event.venue_id)
    return promos.filter(is_ended=False).exclude(last_day__lt=event.venue.today()).exists()


def apply_code(booking: Booking, code: str) -> None:
    """Take a code's discount off each of a party's seats that has had no money and no discount.

    Call it with the event locked. Giving the same code again changes nothing.
    """
    taken = PromoSeat.objects.filter(ticket__booking=booking)
    seats = booking.tickets.filter(paid=None, part_paid=0).exclude(pk__in=taken.values("ticket"))
    tickets = [each for each in seats if each.cost]
    if not tickets and taken.filter(promo__code=normalize_code(code)).exists():
        return
    promo = promo_for(booking.event, code, len(tickets))
    if not tickets:
        raise Invalid("code", _("A promo code is for seats, and none of these can take one."))
    for ticket in tickets:
        price = promo.discounted_price(ticket.cost)
        ticket.price, ticket.discount = price, ticket.cost - price
        ticket.save(update_fields=["price", "discount"])
    PromoSeat.objects.bulk_create(PromoSeat(ticket=each, promo=promo) for each in tickets)
    follow_bill(booking)


def remove_code(booking: Booking) -> None:
    """Put a party's unpaid seats back to their prices before any code, with the event locked."""
    unpaid = booking.tickets.filter(paid=None, part_paid=0)
    PromoSeat.objects.filter(ticket__in=unpaid).delete()
    unpaid.filter(discount__gt=0).update(price=F("price") + F("discount"), discount=0)


@transaction.atomic
def price_with_code(event: Event, code: str, prices: Sequence[int]) -> list[int]:
    """Return what seats at these prices would cost with a code, which holds none of its seats."""
    return list(map(promo_for(event, code, 0).discounted_price, prices))


def promo_of(booking: Booking) -> Promo | None:
    """Return the code that lowered the price of a party's seats, if any did."""
    return Promo.objects.filter(seats__ticket__booking=booking).first()


def promo_for(event: Event, code: str, seats: int) -> Promo:
    """Return the promo that a code names, or raise `Invalid` if it cannot cover these seats.

    Its row stays locked, since two nights can be selling its last seat.
    """
    named = event.venue.promos.filter(code=normalize_code(code), is_ended=False)
    if not (promo := named.select_for_update().first()):
        raise Invalid("code", _("We do not know this promo code. Check it for a typo."))
    if promo.event_id not in (None, event.pk):
        raise Invalid("code", _("This promo code is for another night."))
    if promo.amount_off and promo.currency != event.currency:
        raise Invalid("code", _("This promo code is for an amount in another currency."))
    if promo.last_day and promo.last_day < event.venue.today():
        raise Invalid("code", _("This promo code has run out."))
    if promo.most_seats is not None and seats:
        used = vars(promos_of(event.venue).get(pk=promo.pk))["used"]
        if (left := promo.most_seats - used) <= 0:
            raise Invalid("code", _("This promo code has been used up."))
        if left < seats:
            reason = ngettext(
                "This promo code covers only %(left)s more seat.",
                "This promo code covers only %(left)s more seats.",
                left,
            )
            raise Invalid("code", reason % {"left": left})
    return promo
