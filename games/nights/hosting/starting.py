"""Gets a night ready, and starts it."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.events.planning import close_booking
from bookings.reservations.checkin import arrived, guest_list
from core.accounts.models import User
from core.audit.recording import record
from core.players.models import Player
from core.players.names import make_distinct
from core.refusal import Refused
from games.nights import log_actions
from games.nights.hosting.naming import tell_apart
from games.nights.hosting.rounds import open_round, roster_of
from games.nights.house import House
from games.nights.limits import check_quick_game_has_room
from games.nights.models import Entrant, Night
from games.nights.rule_errors import refusing_rule_errors
from games.nights.storage.locks import lock_night
from games.nights.storage.seats import create_tables
from games.rules.movement.moves import Parties, draw
from games.rules.seating import SEATS, OddNumbers, Place, Seating


class Players(StrEnum):
    """Says who gets a seat at the start: all who booked, or only those checked in."""

    BOOKED = "booked"
    CHECKED_IN = "checked_in"


@dataclass(frozen=True, slots=True)
class Draw:
    """Says how to seat round 1. People are named by their players' ids."""

    odd_numbers: OddNumbers | None = None  # By default, as the house does.
    parties: Parties = Parties.MIXED
    not_playing: Collection[UUID] = ()
    drawn_cards: Mapping[UUID, Place] = field(default_factory=dict)


@transaction.atomic
def prepare_night(event: Event, tables: int = 0) -> Night:
    """Return the event's night, locked. Create it and this many tables if need be.

    A night can have tables before it starts, so that their table cards can be printed.
    """
    event = lock_event(event.pk)
    if not Night.objects.filter(event=event).exists():
        Night.objects.create(event=event, rules=House.of(event).store(event))
    night = lock_night(event.pk)
    create_tables(night, tables)
    return night


@transaction.atomic
def start_night(
    event: Event, who: Players, how: Draw | None = None, *, by: User | None = None
) -> Night:
    """Close booking, draw the seats, and put round 1 in play."""
    night, how = prepare_night(event), how or Draw()
    if not night.is_planned:
        raise Refused("already_started", _("This night has already started."))
    tickets = list(guest_list(event) if who is Players.BOOKED else arrived(event))
    entrants = enroll(night, [ticket.player for ticket in tickets], how.not_playing)
    playing = sum(entrant.playing for entrant in entrants)
    # With every table full, the choice first matters when one more player comes.
    deciding = playing if playing % SEATS else playing + 1
    customs = House.stored(night.rules).customs
    night.odd_numbers = how.odd_numbers or customs.odd_numbers(deciding)
    night.round_seconds = customs.round_seconds or night.round_seconds
    night.full_tables_by = 0  # A start that was taken back may have left one.
    roster = roster_of(night)
    if how.drawn_cards:
        seating = drawn_seating(night, how.drawn_cards)
    else:
        parties = defaultdict(list)
        for ticket, entrant in zip(tickets, entrants, strict=True):
            # An imported list may put people from several bookings at one table.
            parties[ticket.table.casefold() or ticket.booking_id].append(entrant.name)
        seating = draw(roster, night.seed, list(parties.values()), how.parties)
    night.status, night.played_on = Night.Status.PLAYING, night.event.local_start.date()
    close_booking(night.event)
    record(by, log_actions.NIGHT_STARTED, night, count=playing)
    open_round(night, 1, seating)
    return night


def enroll(
    night: Night, players: Sequence[Player], not_playing: Collection[UUID] = ()
) -> list[Entrant]:
    """Create an entrant for each player, with names that nobody else at the night has."""
    here = list(night.entrants.values_list("name", "public_name"))
    if night.venue.is_quick:
        check_quick_game_has_room(len(here) + len(players))
    names = make_distinct((player.name for player in players), (name for name, _ in here))
    public_names = make_distinct(
        (player.public_name for player in players), (name for _, name in here)
    )
    Entrant.objects.bulk_create(
        Entrant(
            night=night,
            player=player,
            name=name,
            public_name=public_name,
            playing=player.pk not in not_playing,
        )
        for player, name, public_name in zip(players, names, public_names, strict=True)
    )
    everyone = {each.player_id: each for each in tell_apart(night)}
    return [everyone[player.pk] for player in players]


def drawn_seating(night: Night, places: Mapping[UUID, Place]) -> Seating:
    """Return the seating that the players drew, and set the night's `odd_numbers` to match.

    Those with no place sit out, and ghosts take the empty seats.
    """
    names = dict(night.entrants.filter(playing=True).values_list("player", "name"))
    seated = {place: names[player] for player, place in places.items() if player in names}
    count = max((table for table, _ in seated), default=0)
    taken = set(seated.values())
    sitting_out = tuple(name for name in names.values() if name not in taken)
    ghosts = count * SEATS - len(seated)
    if ghosts >= SEATS or len(sitting_out) >= SEATS or (ghosts and sitting_out) or not count:
        reason = _("Leave at most three seats empty, or at most three people without a seat.")
        raise Refused("uneven_seating", reason)
    night.odd_numbers = (
        OddNumbers.SIT_OUT if sitting_out else OddNumbers.GHOSTS if ghosts else night.odd_numbers
    )
    tables = (
        tuple(seated.get((table, seat)) for seat in range(1, SEATS + 1))
        for table in range(1, count + 1)
    )
    with refusing_rule_errors(naming_the_table=True):
        return Seating(tuple(tables), sitting_out)
