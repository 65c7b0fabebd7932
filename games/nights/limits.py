"""Holds a quick game, which anyone can start, to less than a venue's night may have."""

from django.utils.translation import gettext as _

from core.refusal import Refused
from games.nights.models import Table

MOST_PLAYERS_IN_A_QUICK_GAME = 60
MOST_ENTRIES_AT_A_QUICK_TABLE = 3000  # Entering every roll of 24 rounds takes about half of this.


def check_quick_game_has_room(players: int) -> None:
    """Refuse this many players if they are more than a quick game takes."""
    if players > MOST_PLAYERS_IN_A_QUICK_GAME:
        reason = _("A quick game takes up to %(most)s players.")
        raise Refused("too_many_players", reason % {"most": MOST_PLAYERS_IN_A_QUICK_GAME})


def check_quick_game_takes_an_entry(table: Table) -> None:
    """Refuse one more entry at a quick game's table that has had its share."""
    if table.version >= MOST_ENTRIES_AT_A_QUICK_TABLE and table.night.venue.is_quick:
        reason = _("This table has made all the entries that a quick game allows. End the night.")
        raise Refused("too_many_entries", reason)
