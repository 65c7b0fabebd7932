"""Keep a gift in its giver's name when she hands her seat to a substitute."""

from collections.abc import Iterable
from uuid import UUID, uuid5

from django.db import transaction

from bookings.reservations.emails.notices import email_booker
from bookings.reservations.models import Booking, FormerBooker, Purchase
from bookings.reservations.moved_takings import move_takings
from bookings.reservations.sales import add_supporter, keep_as_gift, reduce_purchase, supporter_id
from bookings.reservations.takings import check_stands, locked
from core.accounts.models import User


def gifts_she_keeps(booking: Booking) -> list[Purchase]:
    """Return the gifts that can leave a party's bill with their money.

    A card payment belongs to its booking, so a gift that one has paid for stays on the bill.
    """
    return list(booking.purchases.filter(kind=Purchase.Kind.GIFT, quantity__gt=0, by_card=0))


def keep_gifts(booking: Booking, *, by: User | None = None) -> None:
    """List the booker as a supporter with her gifts, if she has any, and email her its link.

    Call it with the event locked, while the booking is still hers.
    """
    if gifts := gifts_she_keeps(booking):
        id = gifts_id(booking, booking.own_ticket.key)
        supporter = add_supporter(booking.event, booking.name, booking.email, id=id, by=by)
        _move(gifts, supporter, by)
        if not booking.gets_no_mail:
            email_booker(supporter)


@transaction.atomic
def keep_as_gift_from(giver: FormerBooker, amount: int, *, id: UUID, by: User) -> Booking:
    """Make a party's spare money a gift from someone who paid and then handed the seat on.

    Return her own booking, whose bill it goes on. A repeated `id` changes nothing.
    """
    booking, player = locked(giver.booking), giver.player
    keep_as_gift(booking, amount, id=id, by=by)
    supporter = add_supporter(booking.event, player.name, player.email, id=giver.gifts_id, by=by)
    if gifts := list(booking.purchases.filter(sale=id, quantity__gt=0)):
        check_stands(supporter)
        _move(gifts, supporter, by, payer=giver)
        email_booker(supporter)
    return supporter


def _move(
    gifts: Iterable[Purchase], to: Booking, by: User | None, payer: FormerBooker | None = None
) -> None:
    for gift in gifts:
        move_takings(gift, gift.copy_gift(to, gift.price), by, payer=payer)
        reduce_purchase(gift, by=by)


def kept_gifts(booking: Booking, former_key: str) -> Booking | None:
    """Return the supporter's booking of whoever had this link before she handed her seat on."""
    pk = supporter_id(booking.event, gifts_id(booking, former_key))
    return booking.event.bookings.filter(pk=pk).first()


def gifts_id(booking: Booking, key: str) -> UUID:
    """Return the id of the request that lists the holder of this link as a supporter."""
    return uuid5(booking.pk, f"gifts {key}")
