from uuid import UUID

from django import template

from bookings.events.capacity import Occupancy
from bookings.reservations.floods import events_with_suspects
from bookings.reservations.models import Booking, PaidBy
from bookings.reservations.waitlist import parties_ahead
from core.players.names import search_key

register = template.Library()
register.filter(parties_ahead)
register.filter(search_key)


@register.filter
def still_to_come(booking: Booking) -> int:
    return sum(ticket.checked_in_at is None for ticket in booking.tickets.all())


@register.filter
def paid_at_the_door(booking: Booking) -> bool:
    return all(ticket.paid_by == PaidBy.DOOR for ticket in booking.tickets.all())


@register.filter
def pairs(answers: dict[str, str]) -> list[tuple[str, str]]:
    """A template's `.items` would find the answer to a question called "items"."""
    return list(answers.items())


@register.simple_tag
def with_suspects(fillings: list[Occupancy]) -> set[UUID]:
    return events_with_suspects([each.event for each in fillings if each.taken])
