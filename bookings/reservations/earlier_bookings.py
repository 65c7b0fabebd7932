"""Find the booking that a request, a form or a person has made already."""

from bookings.events.models import Event
from bookings.reservations import lookups
from bookings.reservations.models import Booking
from bookings.reservations.party import Party
from core.crypto import digest
from core.players.matching import known_player
from core.players.names import name_key


def earlier_booking(event: Event, request_id: str) -> Booking | None:
    """Return the booking that this request id has made already, if any."""
    return lookups.by_request.first(event.pk, digest(request_id)) if request_id else None


def booking_from_form(event: Event, form_id: str, party: Party) -> Booking | None:
    """Return what this page booked before she went back and changed the form.

    Return None if nothing has changed, or if the form is now for someone else.
    """
    made = lookups.by_form(event.pk, digest(form_id)) if form_id else []
    if any(each.request_digest == party.digest for each in made):
        return None
    return next((each for each in made if _has_same_booker(each, party)), None)


def unpaid_hold(event: Event, form_id: str, party: Party) -> Booking | None:
    """Return the booker's earlier booking that is held until she pays, if any."""
    made = lookups.by_form(event.pk, digest(form_id)) if form_id else []
    candidates = [
        *filter(lambda each: _has_same_booker(each, party), made),
        booking_of(event, party),
    ]
    return next((each for each in candidates if each and each.awaits_payment), None)


def _has_same_booker(booking: Booking, party: Party) -> bool:
    has_her_address = bool(party.email) and booking.email == party.email
    return has_her_address or name_key(booking.name) == name_key(party.name)


def booking_of(event: Event, party: Party) -> Booking | None:
    """Return the active booking in which this name and address already have a ticket, if any."""
    player = known_player(event.venue_id, party.name, party.email)
    ticket = player and lookups.held_by.first(event.pk, player.pk)
    return ticket.booking if ticket else None
