"""These tags offer a ticket's holder her next night, and her standing seat."""

from django import template
from django.template import RequestContext

from bookings.events.next_dates import next_date_after
from bookings.reservations.models import Ticket
from league.regulars.rebooking import booking_made_from, has_a_seat, needs_no_form
from league.regulars.standing_seats import may_stand, seat_behind

register = template.Library()
register.simple_tag(seat_behind)


@register.inclusion_tag("regulars/next_night.html", takes_context=True)
def come_back(context: RequestContext, ticket: Ticket) -> dict[str, object]:
    """Show the next night after a game, with the one button that books it."""
    event = None if ticket.venue.is_private else next_date_after(ticket.event)
    if event is None:
        return {}
    booking = booking_made_from(ticket, event)
    is_simple = needs_no_form(event) and event.takes_bookings and not (ticket.unnamed or booking)
    return {
        "csrf_token": context.get("csrf_token"),
        "ticket": ticket,
        "event": event,
        "booking": booking if booking and booking.is_active else None,
        "has_a_seat": has_a_seat(ticket, event),
        "is_simple": is_simple,
        "may_stand": may_stand(ticket)
        and not ticket.player.standing_seats.filter(series=ticket.event.series_id).exists(),
    }
