"""Book someone who has just played for the next night, with one tap."""

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.reservations.booking import book
from bookings.reservations.earlier_bookings import earlier_booking
from bookings.reservations.models import Booking, Ticket
from bookings.reservations.party import Party
from core.players.matching import forget_if_unused
from core.refusal import Refused


def needs_no_form(event: Event) -> bool:
    """Return whether a name is all that it takes to book a seat at this event."""
    has_more_to_ask = event.has_price_list or any(each.required for each in event.asked)
    return not (
        has_more_to_ask or event.is_paid_first or event.booking_url or event.needs_invitation
    )


def booking_made_from(ticket: Ticket, event: Event) -> Booking | None:
    """Return the booking that this ticket's button made. It may lead to no other."""
    return earlier_booking(event, _request_id(ticket))


def has_a_seat(ticket: Ticket, event: Event) -> bool:
    return Ticket.objects.active().filter(booking__event=event, player=ticket.player).exists()


@transaction.atomic
def book_again(ticket: Ticket, event: Event, network: str) -> Booking:
    """Book a seat for a ticket's holder, or else a place in line. A repeat is harmless."""
    event, player = lock_event(event.pk), ticket.player
    if earlier := booking_made_from(ticket, event):
        return earlier
    if has_a_seat(ticket, event):
        raise Refused("already_booked", _("You have a booking for that night already."))
    if ticket.unnamed or player.is_erased or not needs_no_form(event):
        raise Refused("needs_the_form", _("Book that night on its own page."))
    party = Party(player.name, player.email)
    booking = book(event, party, request_id=_request_id(ticket), network=network, waitlist=True)
    if (stand_in := booking.own_ticket.player) != player:  # With no address, she would be new.
        booking.tickets.update(player=player)
        forget_if_unused(stand_in)
    return booking


def _request_id(ticket: Ticket) -> str:
    return f"again {ticket.key}"
