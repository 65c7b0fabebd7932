"""Reads the names in a list that was typed, or pasted from a chat, an email or a spreadsheet."""

import re

from core.players.names import GUEST_OF
from core.ui.text import one_line
from games.quick.pasted_lines import COMMA, CONTACT, lines_with_names
from games.rules.seating import SEATS

LIST_MARK = re.compile(
    r"^(?:\d{1,2}(?:[.)]|\s[-–])\s*(?!\d)|[-*–]\s*|\[[ xX]?\]\s*|[•◦·☐☑✅✓✔@\ufe0f]\s*)+"
)
AND = re.compile(r"(?:^|\s)(?:and|&)\s")
PLAIN_WORDS = re.compile(r"(?:[^\W\d]|[ .'’&-])+")
REPLY = re.compile(r"yes|no|maybe|going|paid", re.IGNORECASE)
REPLY_AND_WHAT_FOLLOWS = re.compile(rf"(?<=[^\W\d])\t(?:{REPLY.pattern})\t.*", re.IGNORECASE)
PLUS_ONE = re.compile(r"(.*\S) ?\+ ?([1-3])")
ANY_PLUS_ONE = re.compile(r"\+ ?[1-3]\b")
TABLE_LABEL = re.compile(r"^table ?#?\d+:?(?=\t)", re.IGNORECASE)
FEWEST_IN_A_ROSTER = 3


def names_in(typed: str) -> list[str]:
    """Return the names in a list, without its heading, bullets and contact details.

    A line is one name unless it plainly holds more. So a lone comma parts two names only if there
    is one line, since nobody plays alone, or if another line is a run of names.
    """
    lines = lines_with_names(typed)
    if len(lines) > 1:
        lines = _names_in_rows(lines)
    if _is_a_roster(lines):
        lines = [" ".join(reversed(COMMA.split(line))) for line in lines]
    elif len(lines) == 1 or any(map(_is_a_run, lines)):
        lines = [piece for line in lines for piece in COMMA.split(line)]
    names = (name for line in lines for name in _people(_bare(line)))
    return [name for name in names if name and not CONTACT.fullmatch(name)]


def _has_a_contact(line: str) -> bool:
    return any(CONTACT.fullmatch(one_line(cell)) for cell in COMMA.split(line)[1:])


def _names_in_rows(lines: list[str]) -> list[str]:
    """Return the lines, with only the names of each that is a row of a spreadsheet."""
    with_contacts, rows = sum(map(_has_a_contact, lines)), [e for e in lines if "\t" in e]
    is_a_sheet = 2 * with_contacts > len(lines)
    is_a_chart = not with_contacts and any(len(_plain_cells(each)) == SEATS for each in rows)
    return [
        _row_with_tabs(each, is_a_chart) if "\t" in each else _row_with_commas(each, is_a_sheet)
        for each in lines
    ]


def _plain_cells(row: str) -> list[str]:
    return list(filter(PLAIN_WORDS.fullmatch, _cells_with_words(row.split("\t"))))


def _row_with_tabs(line: str, is_a_chart: bool) -> str:
    """Return a row as one person's name or, in a seating chart, as the names at a table."""
    if is_a_chart:
        return ", ".join(_cells_with_words(TABLE_LABEL.sub("", line).split("\t")))
    cells = _cells_with_words(REPLY_AND_WHAT_FOLLOWS.sub("", line).split("\t"))
    return " ".join(cells[: 2 if _starts_with_a_whole_name(cells) else 1])


def _row_with_commas(line: str, is_a_sheet: bool) -> str:
    """Return a line without its cells of contact details. It may be several people, so all stay."""
    if not _has_a_contact(line):
        return line
    cells = _cells_with_words(COMMA.split(line))
    if len(cells) < 2 or (is_a_sheet and len(cells) == 2 and _starts_with_a_whole_name(cells)):
        return " ".join(cells)
    return "".join(f"{each}," for each in cells)


def _cells_with_words(cells: list[str]) -> list[str]:
    """Return the cells that could be names, which leaves out numbers, addresses and replies."""
    with_letters = (one_line(each) for each in cells if any(map(str.isalpha, each)))
    return [each for each in with_letters if not (CONTACT.fullmatch(each) or REPLY.fullmatch(each))]


def _starts_with_a_whole_name(cells: list[str]) -> bool:
    """Return whether a row's first two cells are a given name and a surname."""
    return len(cells) > 1 and " " not in cells[0] and bool(PLAIN_WORDS.fullmatch(cells[1]))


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
    return name[1:-1] if re.fullmatch('"[^"]+"|\'.+\'', name) else name


def _people(line: str) -> list[str]:
    """Return both of "Hal & Ivy", and a guest as well for "Di +1"."""
    is_plain = PLAIN_WORDS.fullmatch(ANY_PLUS_ONE.sub("", line))
    people: list[str] = []
    for name in map(str.strip, AND.split(line) if is_plain else [line]):
        plus = PLUS_ONE.fullmatch(name)
        people += [plus[1], *[GUEST_OF % {"name": plus[1]}] * int(plus[2])] if plus else [name]
    return people
