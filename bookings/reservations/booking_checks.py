"""Refuse a booking that the event cannot take."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bookings.events.models import MAX_PARTY, Event
from bookings.reservations.late_cancellations import was_canceled_late
from bookings.reservations.models import Booking, Ticket
from core.players.names import name_key
from core.refusal import Refused


def check_not_cancelled(event: Event) -> None:
    if event.is_cancelled:
        raise Refused("event_cancelled", _("This night is canceled."))


def check_open(event: Event, by_staff: bool) -> None:
    """Raise `Refused` unless the event takes bookings from the public, or from staff."""
    check_not_cancelled(event)
    if event.booking_closed or not (event.takes_bookings or by_staff):
        if event.booking_url and event.is_ahead:
            raise Refused("booked_elsewhere", _("This night is booked on another site."))
        raise Refused("booking_closed", _("This night is not taking bookings."))


def check_size(event: Event, seats: int, by_staff: bool) -> None:
    """Raise `Refused` if a party of this size is too large for one booking."""
    if seats > (most := MAX_PARTY if by_staff else event.largest_party):
        reason = _("One booking can have at most %(most)s seats.") % {"most": most}
        raise Refused("party_too_large", reason, field="guests")


def check_room(left: int, seats: int) -> None:
    """Raise `Refused` unless `seats` fit in the number that is `left`."""
    if left <= 0:
        raise Refused("sold_out", _("Sorry, this night is full."))
    if left < seats:
        reason = ngettext(
            "Only %(left)s seat is left, and this party needs %(seats)s.",
            "Only %(left)s seats are left, and this party needs %(seats)s.",
            left,
        )
        raise Refused("sold_out", reason % {"left": left, "seats": seats}, field="guests")


def has_booked_again(booking: Booking) -> bool:
    """Return whether anyone in this party has another active booking for the event."""
    others = Ticket.objects.active().filter(booking__event=booking.event).exclude(booking=booking)
    return others.filter(player__in=booking.tickets.values("player")).exists()


def check_not_booked_again(booking: Booking) -> None:
    if has_booked_again(booking):
        raise Refused("already_booked", _("%(name)s has booked again.") % {"name": booking.name})


def must_book_anew(booking: Booking) -> bool:
    """Return whether an unconfirmed party's booker has erased herself, and could still book."""
    is_open = not (booking.is_confirmed or booking.event.booking_closed)
    return is_open and booking.own_ticket.player.is_erased


def check_not_checked_in_elsewhere(booking: Booking) -> None:
    """Raise `Refused` if someone who canceled after the cut-off came in on another booking.

    She would be on the list twice, and removing the wrong one would split her wins.
    """
    inside = (
        Ticket.objects.active().filter(booking__event=booking.event).exclude(checked_in_at=None)
    )
    if (
        was_canceled_late(booking)
        and inside.filter(player__name_key=name_key(booking.name)).exists()
    ):
        reason = _(
            "This booking stays canceled, because %(name)s is checked in on another one. "
            "If her old payment should count, make that seat free."
        )
        raise Refused("already_booked", reason % {"name": booking.name})


def check_can_come_back(booking: Booking) -> None:
    """Raise `Refused` if a party has booked again, or its booker has erased herself."""
    check_not_booked_again(booking)
    if must_book_anew(booking):
        reason = _("This booker has erased her data. If she is coming, make her a new booking.")
        raise Refused("booker_erased", reason)
