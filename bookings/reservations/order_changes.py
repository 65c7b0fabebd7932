"""Let a booker change the extras and the gift on her own bill, until the night starts."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.reservations.bills import is_an_earlier_bookers_gift
from bookings.reservations.emails.notices import Notice, email_booker
from bookings.reservations.models import Booking, Purchase
from bookings.reservations.orders import Order
from bookings.reservations.sales import reduce_purchase, sell
from bookings.reservations.takings import locked
from core.accounts.models import User
from core.refusal import Refused


@transaction.atomic
def add_to_order(booking: Booking, order: Order, *, id: UUID, by: User | None = None) -> None:
    """Add extras or a gift to a party's bill, and email it. A repeated `id` changes nothing."""
    booking = _lock_to_change(booking)
    if not booking.purchases.filter(sale=id).exists():
        if not by:
            _check_still_selling(booking, order)
        sell(booking, order, id=id, by=by)
        _email_new_bill(booking)


@transaction.atomic
def give_up_purchase(purchase: Purchase, *, by: User | None = None) -> None:
    """Take a whole purchase off a party's bill, and email it. Doing so again changes nothing."""
    booking = _lock_to_change(purchase.booking)
    purchase = booking.purchases.get(pk=purchase.pk)
    if purchase.quantity:
        if not may_give_up(purchase, by):
            raise Refused("already_paid", _("This has been paid for. Ask the host to change it."))
        reduce_purchase(purchase, by=by)
        _email_new_bill(booking)


def may_give_up(purchase: Purchase, by: User | None) -> bool:
    """Return whether a purchase can be taken off from its ticket.

    Only staff take off what they took money for, chances that may have been in a draw, or a gift
    that is someone else's.
    """
    if by:
        return True
    return not (purchase.at_door or purchase.paid_chances or is_an_earlier_bookers_gift(purchase))


def _lock_to_change(booking: Booking) -> Booking:
    booking = locked(booking)
    if not booking.event.is_ahead:
        raise Refused(
            "booking_closed", _("This order can no longer be changed here. Ask the host.")
        )
    return booking


def _check_still_selling(booking: Booking, order: Order) -> None:
    """Refuse extras once booking has closed, since the caterer may have her numbers."""
    if order.extras and not booking.event.in_booking_window:
        raise Refused("booking_closed", _("Booking has closed. Ask the host for more extras."))


def _email_new_bill(booking: Booking) -> None:
    email_booker(booking, None if booking.is_supporter else Notice.CHANGED)
