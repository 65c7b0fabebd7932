"""Reads any spreadsheet or list as rows of text. The content decides the format, not the name."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from django.utils.translation import gettext as _

from core.sheets.contacts import IS_CONTACTS, contact_rows
from core.sheets.decoding import decode, not_a_sheet
from core.sheets.delimited import delimited_rows
from core.sheets.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, MEGABYTE, Unreadable, too_many_rows
from core.sheets.markup import IS_MARKUP, markup_rows
from core.sheets.workbooks import is_workbook, workbook_sheets
from core.ui.text import one_line

OTHER_FILES = (b"%PDF-", b"{\\rtf")
MACHINE_MADE = re.compile(r",\S|\t|;\S")


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # As a spreadsheet shows it.
    cells: Sequence[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    rows: Sequence[Row]  # Empty ones are left out.
    typed: bool = False  # A space follows each comma, as when a person writes.

    @property
    def width(self) -> int:
        return max((len(row.cells) for row in self.rows), default=0)


def read_sheets(content: bytes) -> list[Sheet]:
    """Return the sheets that have anything in them, or else one empty sheet."""
    if len(content) > MAX_BYTES:
        reason = _("This file is larger than %(most)s MB, which is the limit.")
        raise Unreadable(reason % {"most": MAX_BYTES // MEGABYTE})
    if content.startswith(OTHER_FILES):
        raise Unreadable(not_a_sheet())
    if is_workbook(content):
        sheets = [_sheet(name, rows) for name, rows in workbook_sheets(content)]
    else:
        text = decode(content)
        typed = ", " in text and not MACHINE_MADE.search(text)
        sheets = [_sheet("", enumerate(_rows_in(text), 1), typed)]
    return [sheet for sheet in sheets if sheet.rows] or [Sheet("", [])]


def _rows_in(text: str) -> Iterable[list[str]]:
    if IS_CONTACTS.match(text):
        return contact_rows(text)
    return markup_rows(text) if IS_MARKUP.match(text) else delimited_rows(text)


def _sheet(name: str, numbered: Iterable[tuple[int, list[str]]], typed: bool = False) -> Sheet:
    rows = []
    for number, cells in numbered:
        tidy = [cell and _tidy(cell) for cell in cells[:MAX_COLUMNS]]
        while tidy and not tidy[-1]:
            tidy.pop()
        if tidy:
            rows.append(Row(number, tidy))
        if len(rows) > MAX_ROWS + 1:
            raise too_many_rows()
    return Sheet(name, rows, typed)


def _tidy(cell: str) -> str:
    """Remove the wrappings that exports, ours too, use to keep a cell from being a formula."""
    if cell.startswith('="') and cell.endswith('"'):
        cell = cell[2:-1]
    elif cell.startswith(("'=", "'+", "'-", "'@", "'%")):
        cell = cell[1:]
    return one_line(cell)


def column_letter(column: int) -> str:
    """Return the letters that a spreadsheet shows over a column, where the first is column 0."""
    first, second = divmod(column, len(ascii_uppercase))
    return (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[second]
