"""Find an account's tickets and payments, without those of others who use her address."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from bookings.payments.models import Payment
from bookings.reservations.models import Ticket, TicketQuerySet
from core.accounts.models import User
from core.accounts.signin import proved_addresses
from core.players.models import Player
from games.lobby.models import Arrival
from league.people.identity import others_under_her_address


def her_tickets(user: User, players: Iterable[Player]) -> TicketQuerySet:
    """Return the tickets of these players of hers, and the booker's of what her address booked."""
    booked = Q(booking__email__in=proved_addresses(user), position=0)
    for_others = Q(player__in=others_under_her_address(user))
    return Ticket.objects.with_related().filter(Q(player__in=players) | (booked & ~for_others))


def her_payments(user: User) -> QuerySet[Payment]:
    theirs = Ticket.objects.filter(position=0, player__in=others_under_her_address(user))
    payments = Payment.objects.filter(email__in=proved_addresses(user))
    return payments.exclude(booking__in=theirs.values("booking"))


def her_arrivals(user: User, players: Iterable[Player]) -> QuerySet[Arrival]:
    """Return what was typed into lobbies for her tickets, or under her name with no ticket."""
    players = list(players)
    hers = Q(ticket_key__in=her_tickets(user, players).values("key"))
    for player in players:
        hers |= Q(ticket_key="", name__iexact=player.name, lobby__event__venue=player.venue_id)
    return Arrival.objects.filter(hers)
