from django import template

from bookings.reservations.models import Booking
from bookings.reservations.waitlist import parties_ahead
from core.players.names import plain

register = template.Library()
register.filter(parties_ahead)
register.filter(plain)


@register.filter
def still_to_come(booking: Booking) -> int:
    return sum(ticket.checked_in_at is None for ticket in booking.tickets.all())


@register.filter
def still_to_pay(booking: Booking) -> int:
    return booking.event.price * sum(ticket.paid is None for ticket in booking.tickets.all())


@register.filter
def pairs(answers: dict[str, str]) -> list[tuple[str, str]]:
    """A template's `.items` would find the answer to a question called "items"."""
    return list(answers.items())
