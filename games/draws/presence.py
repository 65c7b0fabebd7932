"""Work out who is in the room, and so in the draw for a door prize."""

from django.db import transaction

from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.reservations.checkin import guest_list
from core.accounts.models import User
from core.audit.recording import record
from core.players.models import Player
from games.draws import log_actions
from games.draws.lookups import one_win_each
from games.draws.odds import Stake
from games.nights.models import Entrant, Seat


def here(event: Event) -> list[Stake]:
    """Return one chance for each person who is checked in or playing, and has not left.

    Someone who is out of the game has left only if she was in it. A hostess never was.
    """
    tickets = {each.player_id: each for each in guest_list(event)}
    people = {pk: each.player for pk, each in tickets.items() if each.checked_in_at}
    playing = Entrant.objects.filter(night=event.pk, playing=True).select_related("player")
    people |= {each.player_id: each.player for each in playing.order_by("pk")}
    leavers = Seat.objects.filter(entrant__night=event.pk, entrant__playing=False)
    gone = {*leavers.values_list("entrant__player", flat=True)}
    gone |= {*event.absences.values_list("player", flat=True)}
    return [
        Stake(player, tickets.get(pk))
        for pk, player in people.items()
        if pk not in gone and not player.is_erased
    ]


def door_stakes(event: Event) -> list[Stake]:
    """Return the stakes in the next draw for a door prize."""
    if not one_win_each(event):
        return here(event)
    winners = {each.winner for each in event.draws.standing().filter(raffle=None).with_related()}
    return [each for each in here(event) if each.player not in winners]


@transaction.atomic
def come_back(event: Event, player: Player, *, by: User | None = None) -> None:
    """Put someone back in the draws for door prizes, after she was taken to have left."""
    event = lock_event(event.pk)
    if event.absences.filter(player=player).delete()[0]:
        record(by, log_actions.CAME_BACK, event, name=player)
