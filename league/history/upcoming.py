"""Find a player's bookings for nights that are still to come."""

from bookings.events.models import Event
from bookings.reservations.models import Status, Ticket, TicketQuerySet
from core.accounts.models import User
from league.people.identity import own_players


def coming_tickets(user: User) -> TicketQuerySet:
    """Return the user's own tickets for coming nights, the soonest first.

    A ticket's link can change its booking, so a merge that someone else made adds none.
    """
    coming = Event.objects.coming().unplayed()
    tickets = (
        Ticket.objects.active()
        .with_related()
        .filter(player__in=own_players(user), booking__event__in=coming)
    )
    lined_up = {"booking__status": Status.WAITING, "booking__unasked": True}
    return tickets.exclude(**lined_up).order_by("booking__event__starts_at")
