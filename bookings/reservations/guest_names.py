"""Read the guests' names that someone typed into the booking form."""

import re

from core.players.names import search_key
from core.ui.text import one_line

LINE_BREAK, SEMICOLON = re.compile(r"[\r\n]"), re.compile(";")
COMMA = re.compile(r",(?!\s*(?:jr|sr|ii|iii|iv)\b)", re.IGNORECASE)  # "Sam Ortiz, Jr." is one.


def guests_in(typed: str, booker: str, seats: int) -> tuple[str, ...]:
    """Return the guests whom a text names, without the booker if she has listed herself.

    `seats` is the number that she chose, which settles what is in doubt.
    """
    lines = [_split(line, SEMICOLON) for line in _split(typed, LINE_BREAK)]
    as_typed = _without(booker, [name for line in lines for name in line], seats)
    parted = _without(booker, [name for line in lines for name in _people(line, booker)], seats)
    fits_only_as_typed = len(as_typed) < seats <= len(parted)
    has_a_long_list = any(len(_split(name, COMMA)) > 2 for name in as_typed)
    return tuple(as_typed if fits_only_as_typed and not has_a_long_list else parted)


def _split(text: str, between: re.Pattern[str]) -> list[str]:
    return list(filter(None, map(one_line, between.split(text))))


def _people(line: list[str], booker: str) -> list[str]:
    """Return the people on a line. Commas part them, unless each name has its surname first."""
    pieces = [_split(each, COMMA) for each in line]
    if all(_has_surname_first(each, booker) for each in pieces):
        return line
    return [name for each in pieces for name in each]


def _has_surname_first(parts: list[str], booker: str) -> bool:
    are_whole_names = all(" " in each for each in parts)
    return len(_without(booker, parts, 1)) == len(parts) == 2 and not are_whole_names


def _without(booker: str, names: list[str], seats: int) -> list[str]:
    """Take the booker out of the names. Her first name will do, if they fill every seat."""
    hers, typed = _words(booker), [_words(each) for each in names]
    found = [at for at, words in enumerate(typed) if sorted(words) == sorted(hers)]
    if len(names) == seats > 1:
        found += [at for at, words in enumerate(typed) if _is_short_for(words, hers)]
    return [each for at, each in enumerate(names) if at not in found[:1]]


def _is_short_for(one: list[str], other: list[str]) -> bool:
    return one[:1] == other[:1] and 1 in (len(one), len(other))


def _words(name: str) -> list[str]:
    return search_key(name).replace(",", " ").split()
