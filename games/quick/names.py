"""Reads the names that a hostess typed or pasted."""

import re
from collections.abc import Sequence
from itertools import count, islice

from django.utils.translation import gettext as _

from core.players.names import name_key
from core.ui.text import one_line

LIST_MARK = re.compile(r"^(?:\d{1,2}[.)]|[-*•◦☐–])\s+")
BETWEEN_NAMES = re.compile(r"[;\t]|,(?!\s*(?:jr|sr|ii|iii|iv)\b)", re.IGNORECASE)


def names_in(typed: str) -> list[str]:
    """Return a name for each line, without the bullet or number of a pasted list.

    If there is only one line, commas part the names, since nobody plays alone.
    """
    lines = [line for line in typed.splitlines() if one_line(line)]
    if len(lines) == 1:
        lines = BETWEEN_NAMES.split(lines[0])
    return [name for line in lines if (name := LIST_MARK.sub("", one_line(line)))]


def numbered(number: int) -> str:
    """Return the name of a player who was only counted."""
    return _("Player %(number)s") % {"number": number}


def filled_up(names: Sequence[str], head_count: int) -> list[str]:
    """Return the names, and then "Player 4" and so on until there are as many as the count."""
    taken = {name_key(name) for name in names}
    free = (name for name in map(numbered, count(len(names) + 1)) if name_key(name) not in taken)
    return [*names, *islice(free, max(head_count - len(names), 0))]
