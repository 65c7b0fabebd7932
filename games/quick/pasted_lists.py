"""Reads the names in a list that was typed, or pasted from a chat, an email or a spreadsheet."""

import re

from core.players.names import GUEST_OF
from core.ui.text import one_line

LIST_MARK = re.compile(
    r"^(?:\d{1,2}(?:[.)]|\s[-–])\s*(?!\d)|[-*–]\s*|\[[ xX]?\]\s*|[•◦·☐☑✅✓✔@\ufe0f]\s*)+"
)
HEADING = re.compile(r"^[^,:;<]*:(?:\s+|$)")  # "Coming tonight:"
DIVIDER = re.compile(r"[-–—_=*.\s]*")
EMAIL, PHONE = r"[^\s<>(),;:@]+@[^\s<>(),;@]+", r"\+?\(?\d(?:[ ().-]{0,2}\d){6,}"
CONTACT_IN_A_CELL = re.compile(
    rf"(?<=[^\s,;])(?: *: *| +[-–—] *| +|(?=[<(]))[<(]?(?:{EMAIL}|{PHONE})[>)]?"
)
COMMA = re.compile(r"[;\t]|,(?!\s*(?:jr|sr|ii|iii|iv)\b)", re.IGNORECASE)
AND = re.compile(r"(?:^|\s)(?:and|&)\s")
PLAIN_WORDS = re.compile(r"(?:[^\W\d]|[ .'’&-])+")
CONTACT = re.compile(r"\S+@\S+|[\d ()+.-]{7,}")
REPLY = re.compile(r"yes|no|maybe|going|paid", re.IGNORECASE)
PLUS_ONE = re.compile(r"(.*\S) ?\+ ?([1-3])")
FEWEST_IN_A_ROSTER = 3


def names_in(typed: str) -> list[str]:
    """Return the names in a list, without its heading, bullets and contact details.

    A line is one name unless it plainly holds more. So a lone comma parts two names only if there
    is one line, since nobody plays alone, or if another line is a run of names.
    """
    lines = _lines(typed)
    if len(lines) > 1:
        lines = [_name_in_row(line) for line in lines]
    if _is_a_roster(lines):
        lines = [" ".join(reversed(COMMA.split(line))) for line in lines]
    elif len(lines) == 1 or any(map(_is_a_run, lines)):
        lines = [piece for line in lines for piece in COMMA.split(line)]
    return [name for line in lines for name in _people(_bare(line)) if name]


def _lines(typed: str) -> list[str]:
    lines = [line.strip() for line in typed.splitlines() if one_line(line)]
    lines = [CONTACT_IN_A_CELL.sub(_unless_after_a_name, line) for line in lines]
    if lines:
        lines[0] = HEADING.sub("", lines[0])
    return [line for line in lines if not DIVIDER.fullmatch(line)]


def _unless_after_a_name(contact: re.Match[str]) -> str:
    """Return nothing for an address or a number that follows a name, and keep one that is alone."""
    before = COMMA.split(contact.string[: contact.start()])[-1]
    return "" if any(map(str.isalpha, before)) else contact[0]


def _name_in_row(line: str) -> str:
    """Return the first and last name from a spreadsheet's row. Any other line is left alone."""
    cells = [one_line(cell) for cell in COMMA.split(line)]
    if "\t" not in line and not any(map(CONTACT.fullmatch, cells[1:])):
        return line
    if "\t" in line:
        cells = [one_line(cell) for cell in line.split("\t")]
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
    if plus := PLUS_ONE.fullmatch(line):
        return [plus[1], *[GUEST_OF % {"name": plus[1]}] * int(plus[2])]
    return [each.strip() for each in AND.split(line)] if PLAIN_WORDS.fullmatch(line) else [line]
