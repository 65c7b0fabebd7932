"""Changes who is playing and where: arrivals, leavers, pins and swaps.

Each action returns its entry in the log, or None if things already stood that way.
"""

from collections.abc import Mapping
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.reservations.walk_ins import admit
from core.accounts.models import User
from core.audit.models import LogEntry
from core.audit.recording import record
from core.players.models import Player
from core.refusal import Invalid, Refused
from games.nights import log_actions
from games.nights.hosting.rounds import roster_of
from games.nights.hosting.starting import drawn_seating, enroll
from games.nights.house import House
from games.nights.live.broadcast import save_and_refresh_pages
from games.nights.models import Entrant, Night, Round
from games.nights.rule_errors import refusing_rule_errors
from games.nights.storage.entries import has_entries
from games.nights.storage.locks import lock_night, lock_round
from games.nights.storage.queries import played_rounds
from games.nights.storage.seats import load_seatings, store_seating
from games.rules.movement.moves import reseat
from games.rules.movement.roster import MAX_PINS_AT_A_TABLE
from games.rules.seating import SEATS, OddNumbers, Place, Seating


def is_between_rounds(night: Night) -> bool:
    """Return whether a change of players takes effect at once.

    It does until the round's starting bell or its first entry.
    """
    return night.round.started_at is None and seats_can_change(night)


def seats_can_change(night: Night) -> bool:
    """Return whether the round in play can be reseated, which it can until it has an entry."""
    return not has_entries(night.round)


def has_a_table_to_spare(night: Night) -> bool:
    """Return whether the room has a table more than its players can fill."""
    return night.round.table_count > _full_tables(night)


def _full_tables(night: Night) -> int:
    return max(night.entrants.filter(playing=True).count() // SEATS, 1)


@transaction.atomic
def arrive(night: Night, player: Player, *, by: User) -> LogEntry | None:
    """Add a player to the game: a latecomer, a walk-in, or a leaver who has come back.

    A leaver stays at her table again, unless it has gone or two others have been kept there since.
    """
    admit(lock_event(night.pk), player, by=by)
    night = _lock_playing(night.pk)
    entrant = night.entrants.filter(player=player).first()
    if entrant and entrant.playing:
        return None
    entrant = entrant or enroll(night, [player])[0]
    if table := entrant.pinned_to:
        pinned = night.entrants.filter(playing=True, pinned_to=table).count()
        if pinned >= MAX_PINS_AT_A_TABLE or table > night.round.table_count + 1:
            entrant.pinned_to = None
    entrant.playing = True
    entrant.save(update_fields=["playing", "pinned_to"])
    _apply_roster_change(night)
    return record(by, log_actions.JOINED, night, name=entrant)


@transaction.atomic
def stay_out(night: Night, player: Player, *, by: User) -> LogEntry | None:
    """Note that a latecomer is here but is not playing, so that the console stops offering her."""
    night = _lock_playing(night.pk)
    if night.entrants.filter(player=player).exists():
        return None
    enroll(night, [player], not_playing=[player.pk])
    save_and_refresh_pages(night)
    return record(by, log_actions.STAYED_OUT, night, name=player)


@transaction.atomic
def leave(entrant: Entrant, *, by: User | None) -> LogEntry | None:
    """Take a player out of the game. She keeps her card, and her pin in case she comes back.

    This is also how a hostess stays out of the game.
    """
    night = _lock_playing(entrant.night_id)
    if not night.entrants.filter(pk=entrant.pk, playing=True).update(playing=False):
        return None
    _apply_roster_change(night)
    return record(by, log_actions.LEFT, night, name=entrant)


@transaction.atomic
def pin(entrant: Entrant, table: int | None, *, by: User) -> LogEntry | None:
    """Keep a player at one table, or with None, let her move again."""
    night = _lock_playing(entrant.night_id)
    if table and table > night.round.table_count:
        raise Invalid(
            "pinned_to", _("There is no table %(number)s in this round.") % {"number": table}
        )
    if not night.entrants.filter(pk=entrant.pk).exclude(pinned_to=table).update(pinned_to=table):
        return None
    _apply_roster_change(night)
    action = log_actions.PINNED if table else log_actions.UNPINNED
    return record(by, action, night, name=entrant, table=table)


@transaction.atomic
def choose_odd_numbers(night: Night, odd_numbers: OddNumbers, *, by: User) -> LogEntry | None:
    """Choose whether ghosts fill the empty seats or extra players sit out.

    Sitting out removes the table that needed ghosts.
    """
    night = _lock_playing(night.pk)
    sit_out = odd_numbers is OddNumbers.SIT_OUT
    drops_a_table = sit_out and has_a_table_to_spare(night)
    is_due = night.full_tables_by > night.round.number and not is_between_rounds(night)
    if night.odd_numbers == odd_numbers and (is_due or not drops_a_table):
        return None
    night.odd_numbers = odd_numbers
    takes_effect_in = night.round.number + (not is_between_rounds(night))
    night.full_tables_by = takes_effect_in if sit_out else 0
    _apply_roster_change(night, most_tables=_full_tables(night) if drops_a_table else None)
    return record(by, log_actions.SIT_OUT_CHOSEN if sit_out else log_actions.GHOSTS_CHOSEN, night)


@transaction.atomic
def swap(round_: Round, one: str | Place, other: str | Place, *, by: User) -> LogEntry | None:
    """Swap two seats in a round with no entries. Each is a player's name or a ghost's seat."""
    night = _lock_unplayed(round_)
    with refusing_rule_errors():
        seating = load_seatings([night.round])[0].swap(one, other)
    if not _save_seating(night, seating):
        return None
    first, second = (
        night.entrants.get(name=who) if isinstance(who, str) else log_actions.A_GHOST.of()
        for who in (one, other)
    )
    return record(by, log_actions.SWAPPED, night, one=first, other=second)


@transaction.atomic
def seat_as_drawn(round_: Round, places: Mapping[UUID, Place], *, by: User) -> LogEntry | None:
    """Reseat a round that has no entries, from each player's id and the place that she drew."""
    night = _lock_unplayed(round_)
    if not _save_seating(night, drawn_seating(night, places)):
        return None
    return record(by, log_actions.SEATED_BY_HAND, night)


def _lock_playing(night_id: UUID) -> Night:
    night = lock_night(night_id)
    if not night.is_playing:
        raise Refused("night_finished", _("This night is not in play."))
    return night


def _lock_unplayed(round_: Round) -> Night:
    night = lock_round(round_)
    if not seats_can_change(night):
        raise Refused("seats_fixed", _("This round has scores, so its seats are fixed."))
    return night


def _apply_roster_change(night: Night, most_tables: int | None = None) -> None:
    roster = roster_of(night)  # Refuses too few players or too many pins, even in mid-round.
    if is_between_rounds(night):
        *history, now = load_seatings([*played_rounds(night), night.round])
        now = Seating(now.tables[:most_tables], now.sitting_out)
        seating = reseat(now, history, roster, night.seed, House.stored(night.rules).rules)
        store_seating(night, night.round, seating)
    save_and_refresh_pages(night)


def _save_seating(night: Night, seating: Seating) -> bool:
    """Store the round's seating, and return whether anyone moved."""
    (before,) = load_seatings([night.round])
    if (before.tables, set(before.sitting_out)) == (seating.tables, set(seating.sitting_out)):
        return False
    store_seating(night, night.round, seating)
    save_and_refresh_pages(night)
    return True
