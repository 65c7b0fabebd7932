"""Let someone who canceled after the cut-off get her booking back, and not pay a second time."""

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.models import Event
from bookings.reservations.booking import reinstate
from bookings.reservations.booking_checks import has_booked_again
from bookings.reservations.models import Booking, Status
from bookings.reservations.party import Party
from bookings.reservations.payment_hooks import payment_provider
from bookings.reservations.waitlist import lock_booking
from core.accounts.models import User
from core.players.names import name_key
from core.refusal import Refused


def may_come_back(booking: Booking) -> bool:
    """Return whether a canceled booking was not refunded, and its booker could book again."""
    return (
        booking.status == Status.CANCELLED
        and payment_provider().has_kept_money(booking)
        and bool(booking.own_ticket.rebooking_url)
        and not has_booked_again(booking)
    )


def booking_to_get_back(event: Event, party: Party) -> Booking | None:
    """Return the canceled booking that this name and address could get back, if any."""
    if not (party.email and event.venue.takes_card_payments):
        return None
    canceled = event.bookings.filter(status=Status.CANCELLED, email=party.email)
    hers = (each for each in canceled if name_key(each.name) == name_key(party.name))
    return next(filter(may_come_back, hers), None)


@transaction.atomic
def come_back(booking: Booking, *, by: User | None = None) -> None:
    """Undo a late cancellation for its booker. Unlike staff, she takes no seat that is on offer."""
    left = lock_booking(booking)
    if booking.status != Status.CANCELLED:
        return
    if not may_come_back(booking):
        reason = _("This booking can no longer be brought back here. Ask the host.")
        raise Refused("booking_closed", reason)
    no_room = Refused("sold_out", _("Sorry, your seats are no longer free. Ask the host."))
    if left < booking.seats:
        raise no_room
    try:
        reinstate(booking, by=by)
    except Refused as refusal:  # Its reasons are worded for staff.
        raise no_room from refusal
