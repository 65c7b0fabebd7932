"""Changes who is playing and where: arrivals, leavers, pins and swaps."""

from collections.abc import Mapping
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.reservations.walk_ins import admit
from core.accounts.models import User
from core.players.models import Player
from core.refusal import Invalid, Refused
from games.nights.hosting.rounds import roster_of
from games.nights.hosting.starting import drawn_seating, enroll
from games.nights.live.broadcast import save_and_refresh_pages
from games.nights.models import Entrant, Night, Round
from games.nights.rule_errors import refusing_rule_errors
from games.nights.storage.change_log import log_change
from games.nights.storage.entries import has_entries
from games.nights.storage.locks import lock_night, lock_round
from games.nights.storage.queries import played_rounds
from games.nights.storage.seats import load_seatings, store_seating
from games.rules.movement.moves import reseat
from games.rules.seating import OddNumbers, Place, Seating


def is_between_rounds(night: Night) -> bool:
    """Return whether a change of players takes effect at once.

    It does until the round's starting bell or its first entry.
    """
    return night.round.started_at is None and seats_can_change(night)


def seats_can_change(night: Night) -> bool:
    """Return whether the round in play can be reseated, which it can until it has an entry."""
    return not has_entries(night.round)


@transaction.atomic
def arrive(night: Night, player: Player, *, by: User) -> None:
    """Add a player to the game: a latecomer, a walk-in, or a leaver who has come back."""
    admit(lock_event(night.pk), player)
    night = _lock_playing(night.pk)
    entrant = night.entrants.filter(player=player).first() or enroll(night, [player])[0]
    entrant.playing = True
    entrant.save(update_fields=["playing"])
    _apply_roster_change(night, by, _("%(name)s joined.") % {"name": entrant.name})


@transaction.atomic
def leave(entrant: Entrant, *, by: User) -> None:
    """Take a player out of the game. She keeps her card.

    This is also how a hostess stays out of the game.
    """
    night = _lock_playing(entrant.night_id)
    night.entrants.filter(pk=entrant.pk).update(playing=False, pinned_to=None)
    _apply_roster_change(night, by, _("%(name)s stopped playing.") % {"name": entrant.name})


@transaction.atomic
def pin(entrant: Entrant, table: int | None, *, by: User) -> None:
    """Keep a player at one table, or with None, let her move again."""
    night = _lock_playing(entrant.night_id)
    if table and table > night.round.table_count:
        raise Invalid(
            "pinned_to", _("There is no table %(number)s in this round.") % {"number": table}
        )
    night.entrants.filter(pk=entrant.pk).update(pinned_to=table)
    text = (
        _("%(name)s stays at table %(table)s.") if table else _("%(name)s moves with the others.")
    )
    _apply_roster_change(night, by, text % {"name": entrant.name, "table": table})


@transaction.atomic
def choose_odd_numbers(night: Night, odd_numbers: OddNumbers, *, by: User) -> None:
    """Choose whether ghosts fill the empty seats or extra players sit out."""
    night = _lock_playing(night.pk)
    night.odd_numbers = odd_numbers
    ghosts = odd_numbers is OddNumbers.GHOSTS
    _apply_roster_change(
        night, by, _("Ghosts fill empty seats.") if ghosts else _("Extra players sit out.")
    )


@transaction.atomic
def swap(round_: Round, one: str | Place, other: str | Place, *, by: User) -> None:
    """Swap two seats in a round with no entries. Each is a player's name or a ghost's seat."""
    night = _lock_unplayed(round_)
    with refusing_rule_errors():
        seating = load_seatings([night.round])[0].swap(one, other)
    names = [who if isinstance(who, str) else _("a ghost") for who in (one, other)]
    _save_seating(
        night,
        seating,
        by,
        _("Swapped %(one)s and %(other)s.") % {"one": names[0], "other": names[1]},
    )


@transaction.atomic
def seat_as_drawn(round_: Round, places: Mapping[UUID, Place], *, by: User) -> None:
    """Reseat a round that has no entries, from each player's id and the place that she drew."""
    night = _lock_unplayed(round_)
    _save_seating(night, drawn_seating(night, places), by, _("Set every seat by hand."))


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


def _apply_roster_change(night: Night, by: User, text: str) -> None:
    roster = roster_of(night)  # Refuses too few players or too many pins, even in mid-round.
    if is_between_rounds(night):
        *history, now = load_seatings([*played_rounds(night), night.round])
        store_seating(night, night.round, reseat(now, history, roster, night.seed))
    log_change(night, by, text)
    save_and_refresh_pages(night)


def _save_seating(night: Night, seating: Seating, by: User, text: str) -> None:
    store_seating(night, night.round, seating)
    log_change(night, by, text)
    save_and_refresh_pages(night)
