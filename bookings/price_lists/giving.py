"""Take a gift from someone who cannot come."""

from uuid import UUID, uuid4, uuid5

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.payments.checkout.orders import stripe_account_for
from bookings.payments.checkout.sessions import check_out
from bookings.payments.models import Payment
from bookings.reservations.booking_checks import check_not_cancelled
from bookings.reservations.emails.notices import email_booker
from bookings.reservations.models import Booking, Purchase
from bookings.reservations.orders import Order
from bookings.reservations.sales import add_supporter, reduce_purchase, sell
from core.accounts.models import User
from core.players.names import name_key
from core.refusal import Refused


@transaction.atomic
def promise_gift(
    event: Event,
    name: str,
    email: str,
    amount: int,
    *,
    id: UUID,
    network: str = "",
    by: User | None = None,
) -> Booking:
    """List a supporter who owes this gift, email her its link, and return her booking.

    A repeated `id` from the same person adds nothing. With another amount, it replaces her gift if
    none of that has been paid.
    """
    event = lock_event(event.pk)
    check_not_cancelled(event)
    if not (event.welcomes_gifts or (by and event.takes_gifts)):
        raise Refused("no_gifts", _("This night is not taking gifts."))
    hers = uuid5(id, f"{name_key(name)} {email}")
    booking = add_supporter(event, name, email, id=hers, network=network, by=by)
    gifts = list(booking.purchases.filter(kind=Purchase.Kind.GIFT, quantity__gt=0))
    if not any(each.price == amount for each in gifts):
        for unpaid in (each for each in gifts if each.due == each.cost):
            reduce_purchase(unpaid, by=by)
        sell(booking, Order(gift=amount), id=uuid4(), by=by)
        email_booker(booking)
    return booking


def checkout_for_gift(booking: Booking) -> Payment | None:
    """Start a supporter's checkout if the night takes cards. It calls Stripe, so hold no lock."""
    return check_out(booking) if stripe_account_for(booking.event) else None
