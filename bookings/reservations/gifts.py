"""Keep a gift in its giver's name when she hands her seat to a substitute."""

from uuid import UUID, uuid5

from bookings.reservations.emails.notices import email_booker
from bookings.reservations.models import Booking, FormerBooker, Purchase
from bookings.reservations.sales import add_supporter, reduce_purchase, supporter_id
from bookings.reservations.takings import move_takings, takings_for
from core.accounts.models import User


def gifts_she_keeps(booking: Booking) -> list[Purchase]:
    """Return the gifts that can leave a party's bill with their money.

    A card payment belongs to its booking, and money that was first taken for something else cannot
    be traced to a cash box. A gift that either has paid for stays on the bill.
    """
    return [
        each
        for each in booking.purchases.filter(kind=Purchase.Kind.GIFT, quantity__gt=0, by_card=0)
        if not each.giver_id and sum(takings_for(each).values()) == each.at_door
    ]


def keep_gifts(booking: Booking, *, by: User | None = None) -> None:
    """List the booker as a supporter with her gifts, if she has any, and email her its link.

    Call it with the event locked, while the booking is still hers.
    """
    if not (gifts := gifts_she_keeps(booking)):
        return
    id = _request_id(booking, booking.own_ticket.key)
    supporter = add_supporter(booking.event, booking.name, booking.email, id=id, by=by)
    for gift in gifts:
        hers = supporter.purchases.create(
            kind=gift.kind, price=gift.price, quantity=gift.quantity, created_at=gift.created_at
        )
        move_takings(gift, hers, by)
        reduce_purchase(gift, by=by)
    if not booking.gets_no_mail:
        email_booker(supporter)


def sign_gifts_that_stay(booking: Booking, former: FormerBooker) -> None:
    """Put her name on the gifts that stay on the bill. A card payment already names its payer."""
    gifts = booking.purchases.filter(kind=Purchase.Kind.GIFT, quantity__gt=0, by_card=0)
    gifts.filter(giver=None).update(giver=former)


def kept_gifts(booking: Booking, former_key: str) -> Booking | None:
    """Return the supporter's booking of whoever had this link before she handed her seat on."""
    pk = supporter_id(booking.event, _request_id(booking, former_key))
    return booking.event.bookings.filter(pk=pk).first()


def _request_id(booking: Booking, key: str) -> UUID:
    return uuid5(booking.pk, f"gifts {key}")
