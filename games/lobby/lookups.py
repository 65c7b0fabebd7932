"""Finds lobbies and the people in them. None of these queries takes a lock."""

from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from bookings.reservations.models import Ticket
from games.lobby.models import LIFETIME, Arrival, Lobby, MatchedTicket
from games.nights.models import Night


def lobbies() -> QuerySet[Lobby]:
    """Return all lobbies, each with its event and venue."""
    return Lobby.objects.select_related("event__venue")


def current_lobbies() -> QuerySet[Lobby]:
    """Return the lobbies, open or closed, whose night is not finished, canceled or long past."""
    finished = Night.objects.filter(pk=OuterRef("pk"), status=Night.Status.FINISHED)
    return lobbies().filter(~Exists(finished), event__is_cancelled=False).exclude(pk__in=expired())


def expired() -> QuerySet[Lobby]:
    """Return the lobbies that have outlived `LIFETIME`."""
    long_ago = timezone.now() - LIFETIME
    return Lobby.objects.filter(event__starts_at__lte=long_ago, opened_at__lte=long_ago)


def live_lobbies() -> QuerySet[Lobby]:
    """Return the lobbies whose codes work now."""
    return current_lobbies().filter(is_open=True)


def path_for_code(code: str) -> str | None:
    """Return the page that a typed code opens, if it is a live lobby's."""
    lobby = live_lobbies().filter(code=code).first()
    return lobby.get_absolute_url() if lobby else None


def waiting_at(event_id: UUID) -> QuerySet[Arrival]:
    """Return those who wait to be let in, the earliest first."""
    return Arrival.objects.filter(lobby=event_id, status=Arrival.Status.WAITING)


def ticket_of(arrival: Arrival) -> Ticket | None:
    """Return the ticket that she was given, unless it has gone or has had a new link since."""
    if not arrival.ticket_key:
        return None
    return Ticket.objects.with_related().filter(key=arrival.ticket_key).first()


def proves_who_she_is(ticket: Ticket) -> bool:
    """Return whether holding this ticket's link is enough to claim its player's history."""
    return not MatchedTicket.objects.filter(ticket=ticket).exists()
