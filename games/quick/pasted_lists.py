"""Reads the names in a list that was typed, or pasted from a chat, an email or a spreadsheet."""

import re

from core.players.names import GUEST_OF
from core.ui.text import one_line
from games.quick.pasted_lines import COMMA, CONTACT, lines_with_names

LIST_MARK = re.compile(
    r"^(?:\d{1,2}(?:[.)]|\s[-–])\s*(?!\d)|[-*–]\s*|\[[ xX]?\]\s*|[•◦·☐☑✅✓✔@\ufe0f]\s*)+"
)
AND = re.compile(r"(?:^|\s)(?:and|&)\s")
PLAIN_WORDS = re.compile(r"(?:[^\W\d]|[ .'’&-])+")
REPLY = re.compile(r"yes|no|maybe|going|paid", re.IGNORECASE)
PLUS_ONE = re.compile(r"(.*\S) ?\+ ?([1-3])")
ANY_PLUS_ONE = re.compile(r"\+ ?[1-3]\b")
FEWEST_IN_A_ROSTER = 3


def names_in(typed: str) -> list[str]:
    """Return the names in a list, without its heading, bullets and contact details.

    A line is one name unless it plainly holds more. So a lone comma parts two names only if there
    is one line, since nobody plays alone, or if another line is a run of names.
    """
    lines = lines_with_names(typed)
    if len(lines) > 1:
        is_a_sheet = 2 * sum(map(_has_a_contact, lines)) >= len(lines)
        lines = [_name_in_row(e) if _is_a_row(e, is_a_sheet) else e for e in lines]
    if _is_a_roster(lines):
        lines = [" ".join(reversed(COMMA.split(line))) for line in lines]
    elif len(lines) == 1 or any(map(_is_a_run, lines)):
        lines = [piece for line in lines for piece in COMMA.split(line)]
    names = (name for line in lines for name in _people(_bare(line)))
    return [name for name in names if name and not CONTACT.fullmatch(name)]


def _has_a_contact(line: str) -> bool:
    return any(CONTACT.fullmatch(one_line(cell)) for cell in COMMA.split(line)[1:])


def _is_a_row(line: str, is_a_sheet: bool) -> bool:
    """Return whether a line is one person's details. Among plain names, it may be several."""
    words = [cell for cell in COMMA.split(line) if not CONTACT.fullmatch(one_line(cell))]
    return "\t" in line or (_has_a_contact(line) and (is_a_sheet or len(words) == 1))


def _name_in_row(line: str) -> str:
    """Return the first and last name from a spreadsheet's row."""
    cells = [one_line(cell) for cell in (line.split("\t") if "\t" in line else COMMA.split(line))]
    cells = [cell for cell in cells if any(map(str.isalpha, cell))]
    first, *others = cells or [line]
    surname = others[0] if others and " " not in first else ""
    is_a_surname = PLAIN_WORDS.fullmatch(surname) and not REPLY.fullmatch(surname)
    return f"{first} {surname}" if is_a_surname else first


def _is_a_run(line: str) -> bool:
    """Return whether a line reads like "Ana, Bo, Cy", "Ana, Bo and Cy" or "Ana,"."""
    first, *others = COMMA.split(line)
    return len(others) > 1 or any(not each or AND.search(f"{first} {each}") for each in others)


def _is_a_roster(lines: list[str]) -> bool:
    """Return whether every line reads like "Ruiz, Ana"."""
    rows = [COMMA.split(line) for line in lines]
    return (
        len(rows) >= FEWEST_IN_A_ROSTER
        and all(len(row) == 2 and PLAIN_WORDS.fullmatch(row[0]) for row in rows)
        and not any(map(_is_a_run, lines))
        and not all(" " in part.strip() for row in rows for part in row)
    )


def _bare(line: str) -> str:
    """Return a line without its bullet, or the quotes that an email puts around a name."""
    name = LIST_MARK.sub("", one_line(line))
    return name[1:-1] if re.fullmatch(r'"[^"]+"', name) else name


def _people(line: str) -> list[str]:
    """Return both of "Hal & Ivy", and a guest as well for "Di +1"."""
    is_plain = PLAIN_WORDS.fullmatch(ANY_PLUS_ONE.sub("", line))
    people: list[str] = []
    for name in map(str.strip, AND.split(line) if is_plain else [line]):
        plus = PLUS_ONE.fullmatch(name)
        people += [plus[1], *[GUEST_OF % {"name": plus[1]}] * int(plus[2])] if plus else [name]
    return people
