"""Answer the questions that templates ask about bookings."""

from uuid import UUID

from django import template
from django.utils.translation import gettext as _

from bookings.events.capacity import Occupancy
from bookings.reservations.booking_checks import must_book_anew
from bookings.reservations.coming_back import way_back
from bookings.reservations.door_steps import NO_TAKING, stamp
from bookings.reservations.floods import events_with_suspects
from bookings.reservations.going import names_going
from bookings.reservations.late_cancellations import (
    card_payers,
    late_cancelers,
    new_bookings,
    owes_for_a_seat,
)
from bookings.reservations.models import Booking, PaidBy, Taking, Ticket
from bookings.reservations.takings import is_listed_at_the_door, last_given_back, takings_by_seat
from bookings.reservations.waitlist import parties_ahead
from core.players.names import name_key, search_key

register = template.Library()
register.filter(late_cancelers)
register.filter(new_bookings)
register.filter(way_back)
register.filter(parties_ahead)
register.filter(search_key)
register.filter(stamp)
register.filter(is_listed_at_the_door)
register.filter(last_given_back)
register.filter(must_book_anew)


@register.filter
def still_to_come(booking: Booking) -> int:
    """Return how many of the party are not checked in."""
    return sum(ticket.checked_in_at is None for ticket in booking.tickets.all())


@register.filter
def may_have_paid_before(booking: Booking) -> bool:
    """Return whether a party owes for a seat, though a card paid for another booking in its name.

    Those bookings are kept on the event, since every row at the door asks.
    """
    event = booking.event
    if not (event.venue.takes_card_payments and booking.is_confirmed):
        return False
    if (payers := vars(event).get("card_payers")) is None:
        payers = vars(event)["card_payers"] = card_payers(event)
    return bool(
        payers.get(name_key(booking.name), set()) - {booking.pk} and owes_for_a_seat(booking)
    )


@register.filter
def paid_at_the_door(booking: Booking) -> bool:
    """Return whether none of the party's seats was paid by card or given free."""
    return all(ticket.paid_by == PaidBy.DOOR for ticket in booking.tickets.all())


@register.filter
def last_check_in(booking: Booking) -> int:
    """Return the stamp of the latest step that checked in any of the party."""
    return max(stamp(at) for ticket in booking.tickets.all() if (at := ticket.checked_in_at))


@register.filter
def last_taking(booking: Booking) -> Taking | None:
    """Return the latest taking that still pays for any of the party's seats."""
    return max(takings_by_seat(booking).values(), key=lambda each: each.pk, default=None)


@register.filter
def taking_id(ticket: Ticket) -> int:
    """Return the id of the taking that pays for a seat."""
    taking = takings_by_seat(ticket.booking).get(ticket.pk)
    return taking.pk if taking else NO_TAKING


@register.filter
def shows_giving_back(booking: Booking) -> bool:
    """Return whether the door shows a party's row for giving money back."""
    return not booking.can_come_in or bool(booking.to_give_back or last_given_back(booking))


@register.filter
def pairs(answers: dict[str, str]) -> list[tuple[str, str]]:
    """Return each question with its answer.

    A template's `.items` would find the answer to a question called "items".
    """
    return list(answers.items())


@register.simple_tag
def with_suspects(fillings: list[Occupancy]) -> set[UUID]:
    """Return the ids of those events that have bookings that may be made up."""
    return events_with_suspects([each.event for each in fillings if each.taken])


@register.filter
def ticket_names(booking: Booking) -> str:
    """Return the party's names, each followed by a space, for the search field to look through."""
    return "".join(f"{ticket.player.name} " for ticket in booking.tickets.all())


@register.filter
def undo_for(name: str) -> str:
    """Return what a screen reader adds to a button at the door whose step is already taken."""
    return _("undo for %(name)s") % {"name": name}


@register.filter
def seat_button_label(booking: Booking, seats_left: int) -> str:
    """Return the words on the button with which staff confirm a booking out of turn."""
    if booking.awaits_payment:
        return _("She pays at the door")
    if booking.awaits_a_yes:
        return _("She said yes")
    return _("Add seats for her") if booking.seats > seats_left else _("Seat her")


@register.filter
def must_be_told_in_person(booking: Booking, mail_is_set_up: bool) -> bool:
    """Return whether no email told the booker of her offer. Someone who is paying needs none."""
    return not booking.awaits_payment and not (booking.email and mail_is_set_up)


@register.inclusion_tag("reservations/who_is_going.html")
def who_is_going(occupancy: Occupancy) -> dict[str, object]:
    """Render those who have agreed to be named, and how many others have seats."""
    names = names_going(occupancy.event)
    return {"names": names, "others": max(occupancy.taken - len(names), 0)}
