"""Names the players whom a hostess only counted."""

from collections.abc import Sequence
from itertools import count, islice

from django.utils.translation import gettext as _

from core.players.names import name_key


def numbered(number: int) -> str:
    """Return the name of a player who was only counted."""
    return _("Player %(number)s") % {"number": number}


def filled_up(names: Sequence[str], head_count: int) -> list[str]:
    """Return the names, and then "Player 4" and so on until there are as many as the count."""
    taken = {name_key(name) for name in names}
    free = (name for name in map(numbered, count(len(names) + 1)) if name_key(name) not in taken)
    return [*names, *islice(free, max(head_count - len(names), 0))]
