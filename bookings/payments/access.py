"""Decide who sees a booking's card payments on its ticket."""

from django.http import HttpRequest

from bookings.reservations.models import Booking
from core.accounts.models import user_of
from core.accounts.signin import proved_addresses
from core.venues.access import role_at
from core.venues.models import Role


def may_see_payments(request: HttpRequest, booking: Booking) -> bool:
    """Return whether the holder of a ticket's link may see its card payments and refunds.

    Everyone may, except a host, who reaches every ticket through her work. She sees only her own.
    """
    if role_at(request, booking) != Role.HOST:
        return True
    user = user_of(request)
    as_a_member = booking.tickets.filter(position=0, player__member__stand_in=user)
    return booking.email in proved_addresses(user) or as_a_member.exists()
