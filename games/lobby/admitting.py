"""Carries out the host's steps in a lobby: letting people in, adding them and removing them."""

from collections.abc import Collection
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.reservations.booking import reinstate
from bookings.reservations.checkin import guest_list
from bookings.reservations.models import Ticket
from bookings.reservations.renaming import rename_ticket
from bookings.reservations.walk_ins import admit, newcomer, remove_walk_in, returning_players
from core.accounts.models import User
from core.audit.recording import record
from core.players.matching import player_for
from core.players.models import Player
from core.players.names import name_key, search_key
from core.refusal import Refused
from games.lobby import log_actions
from games.lobby.lookups import waiting_at
from games.lobby.models import Arrival, MatchedTicket
from games.lobby.opening import check_arrival, check_night_is_on, tell_screens
from games.nights.hosting.attendance import arrive
from games.nights.models import Night

MOST_ON_THE_LIST_SUGGESTED = 6


def seat(event: Event, player: Player, *, by: User | None = None) -> Ticket:
    """Check a player in, and bring her into the game if it has started.

    Call it with the event locked. Only staff can bring in a latecomer.
    """
    check_night_is_on(event)
    if not guest_list(event).filter(player=player).exists():
        check_arrival(event)
    ticket = admit(event, player, by=by)
    if night := Night.objects.filter(event=event, status=Night.Status.PLAYING).first():
        assert by is not None
        arrive(night, player, by=by)
    tell_screens(event)
    return ticket


def listed_as(event: Event, name: str) -> list[Ticket]:
    """Return the tickets on the guest list that a typed name may mean."""
    named = guest_list(event).filter(unnamed=False)
    alike = [pk for pk, other in named.values_list("pk", "player__name") if _may_mean(name, other)]
    return list(named.filter(pk__in=alike[:MOST_ON_THE_LIST_SUGGESTED]))


def may_be_a_regular(event: Event, name: str) -> bool:
    """Return whether a typed name may mean someone who is known here, and has no seat tonight."""
    return any(_may_mean(name, each.name) for each in returning_players(event, name))


def _may_mean(typed: str, name: str) -> bool:
    """Return whether one name has all the words of the other, as "Ana" and "Ana Ruiz" do."""
    one, other = (set(search_key(each).split()) for each in (typed, name))
    return one <= other or other <= one


def may_be_known(arrival: Arrival) -> bool:
    """Return whether her name may mean someone who is on the list, or who has played here."""
    event = arrival.lobby.event
    return bool(listed_as(event, arrival.name) or returning_players(event, arrival.name))


@transaction.atomic
def approve(arrival: Arrival, player: Player | None = None, *, by: User) -> Arrival:
    """Let her in as a new player, or as the `player` whom staff know her to be.

    If that player has a ticket for this night already, she is checked in, but the phone that asked
    is not given its link. Someone who was turned away can still be let in.
    """
    event = lock_event(arrival.lobby_id)
    arrival.refresh_from_db()
    if arrival.status == Arrival.Status.ADMITTED:
        return arrival
    has_a_link = (
        player and Ticket.objects.active().filter(booking__event=event, player=player).exists()
    )
    ticket = seat(event, player or player_for(event.venue, arrival.name), by=by)
    if player and not has_a_link:
        MatchedTicket.objects.create(ticket=ticket)
    arrival.status, arrival.ticket_key = Arrival.Status.ADMITTED, "" if has_a_link else ticket.key
    arrival.save(update_fields=["status", "ticket_key"])
    record(by, log_actions.APPROVED, event, name=ticket)
    return arrival


@transaction.atomic
def refuse(event: Event, arrival_ids: Collection[UUID], *, by: User) -> int:
    """Turn away those of these who are still waiting, and return how many that was."""
    event = lock_event(event.pk)
    if count := waiting_at(event.pk).filter(pk__in=arrival_ids).update(status="refused"):
        record(by, log_actions.REFUSED, event, count=count)
        tell_screens(event)
    return count


@transaction.atomic
def add_by_name(event: Event, name: str, *, by: User) -> Ticket:
    """Add someone who has no phone to join with. Refuse a name that is on the list."""
    event = lock_event(event.pk)
    return seat(event, newcomer(event, name), by=by)


@transaction.atomic
def add_the_host(event: Event, name: str, *, by: User) -> Ticket:
    """Add the host as a player. In a quick game, she may be a name that she typed earlier.

    A name that joined from a phone is someone else's, and is refused as `add_by_name` does.
    """
    event = lock_event(event.pk)
    taken = Arrival.objects.filter(lobby=event.pk).values("ticket_key")
    typed = guest_list(event).filter(player__name_key=name_key(name)).exclude(key__in=taken)
    if event.venue.is_quick and (ticket := typed.first()):
        return ticket
    return add_by_name(event, name, by=by)


@transaction.atomic
def rename(ticket: Ticket, name: str, *, by: User) -> None:
    """Put another name on a ticket, and on the big screen."""
    rename_ticket(ticket, name, by=by)
    tell_screens(ticket.event)


@transaction.atomic
def remove(ticket: Ticket, *, by: User) -> None:
    """Take a walk-in off the list, and out of the game if it has started."""
    check_night_is_on(lock_event(ticket.booking.event_id))
    tell_screens(remove_walk_in(ticket.booking, by=by).event)


@transaction.atomic
def put_back(ticket: Ticket, *, by: User) -> None:
    """Undo removing a walk-in. Her link works again."""
    event, booking = lock_event(ticket.booking.event_id), ticket.booking
    booking.refresh_from_db()
    if not booking.is_removable:
        raise Refused("not_a_walk_in", _("Only a walk-in can be put back here."))
    if not booking.is_active:
        check_arrival(event)
        reinstate(booking, by=by)
        seat(event, ticket.player, by=by)
