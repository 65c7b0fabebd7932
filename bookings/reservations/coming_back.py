"""Let someone who canceled after the cut-off get her booking back, and not pay a second time."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.capacity import occupancy_of
from bookings.events.models import Event
from bookings.reservations.booking import reinstate
from bookings.reservations.booking_checks import has_booked_again
from bookings.reservations.finding import parties_called
from bookings.reservations.models import Booking, Status
from bookings.reservations.party import Party
from bookings.reservations.party_changes import remove_guests
from bookings.reservations.payment_hooks import payment_provider
from bookings.reservations.waitlist import lock_booking
from core.accounts.models import User
from core.players.names import name_key
from core.refusal import Refused

MOST_SHOWN = 3  # At the door, for the letters typed so far.


def paid_and_canceled(booking: Booking) -> bool:
    """Return whether a booking was canceled with no refund, and has not been made again."""
    return (
        booking.status == Status.CANCELLED
        and payment_provider().has_kept_money(booking)
        and not has_booked_again(booking)
    )


def seats_to_get_back(booking: Booking) -> int:
    """Return how many seats the booker of such a booking could get back by herself now."""
    if not (paid_and_canceled(booking) and booking.own_ticket.rebooking_url):
        return 0
    return max(min(booking.seats, occupancy_of(booking.event).left), 0)


def booking_to_get_back(event: Event, party: Party) -> Booking | None:
    """Return the booking that someone with this name and address paid for and canceled, if any."""
    hers = (
        each
        for each in _canceled(event)
        if name_key(each.name) == name_key(party.name) and party.email in ("", each.email)
    )
    return next(filter(paid_and_canceled, hers), None)


def late_cancelers(event: Event, typed: str) -> list[Booking]:
    """Return the first few parties with a typed name that paid and canceled."""
    canceled = list(_canceled(event)) if typed else []
    called = parties_called(event, typed) if canceled else set()
    return [each for each in canceled if each.pk in called and paid_and_canceled(each)][:MOST_SHOWN]


def _canceled(event: Event) -> Iterable[Booking]:
    return event.bookings.filter(status=Status.CANCELLED) if event.venue.takes_card_payments else []


@transaction.atomic
def come_back(booking: Booking, seats: int, *, by: User | None = None) -> None:
    """Undo a late cancellation for its booker, with this many of its seats.

    Unlike staff, she takes no seat that is on offer. A smaller party loses its unnamed guests
    first, and then its latest.
    """
    lock_booking(booking)
    if booking.status != Status.CANCELLED:
        return
    no_room = Refused("sold_out", _("Sorry, those seats can no longer be had here. Ask the host."))
    if not 0 < seats <= seats_to_get_back(booking):
        raise no_room
    if seats < booking.seats:
        guests = booking.tickets.filter(position__gt=0).order_by("-unnamed", "-position")
        remove_guests(booking, list(guests[: booking.seats - seats]), by)
        booking.seats = seats
        booking.save(update_fields=["seats"])
    try:
        reinstate(booking, by=by)
    except Refused as refusal:  # Its reasons are worded for staff.
        raise no_room from refusal
