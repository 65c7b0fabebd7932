"""Let someone who canceled after the cut-off get her booking back, and not pay a second time."""

from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.capacity import occupancy_of
from bookings.reservations.booking import reinstate
from bookings.reservations.late_cancellations import new_bookings, was_canceled_late
from bookings.reservations.leaving_guests import (
    drop_guests_seated_elsewhere,
    guests_beyond,
    shrink_canceled_party,
)
from bookings.reservations.models import Booking, Status
from bookings.reservations.waitlist import lock_booking
from core.accounts.models import User
from core.refusal import Refused


@dataclass(frozen=True, slots=True)
class WayBack:
    """This is what someone who canceled after the cut-off can do about it now."""

    seats: int = 0  # That she can get back by herself.
    is_listed_elsewhere: bool = False  # Her name is in another party, so only the host can help.


def way_back(booking: Booking) -> WayBack | None:
    """Return the booker's way back, or None if this is not a late cancellation."""
    if not was_canceled_late(booking):
        return None
    if new_bookings(booking):
        return WayBack(is_listed_elsewhere=True)
    left = occupancy_of(booking.event).left if booking.own_ticket.rebooking_url else 0
    return WayBack(max(min(booking.seats, left), 0))


def seats_to_get_back(booking: Booking) -> int:
    """Return how many seats the booker of a canceled booking could get back by herself now."""
    return way.seats if (way := way_back(booking)) else 0


@transaction.atomic
def come_back(booking: Booking, seats: int, *, by: User | None = None) -> list[str]:
    """Undo a late cancellation with this many seats, and return the guests who have their own.

    Unlike staff, she takes no seat that is on offer. A smaller party loses its unnamed guests
    first, and then its latest.
    """
    lock_booking(booking)
    if booking.status != Status.CANCELLED:
        return []
    no_room = Refused("sold_out", _("Sorry, those seats can no longer be had here. Ask the host."))
    if not 0 < seats <= seats_to_get_back(booking):
        raise no_room
    left_out = [each.player.name for each in drop_guests_seated_elsewhere(booking, by)]
    shrink_canceled_party(booking, guests_beyond(booking, seats), by)
    try:
        reinstate(booking, by=by)
    except Refused as refusal:  # Its reasons are worded for staff.
        raise no_room from refusal
    return left_out
