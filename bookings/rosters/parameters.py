"""Read the choices about a sheet that the API and `headtable roster` take as parameters."""

import re
from collections.abc import Collection, Iterable, Sequence

from django.utils.translation import gettext as _

from bookings.rosters.layout import NOT_USED, Choices
from core.refusal import Invalid
from core.sheets.limits import MAX_COLUMNS
from core.sheets.reading import Sheet, column_letter
from core.ui.text import one_line

COLUMNS = {column_letter(at): at for at in range(MAX_COLUMNS)}
A_CELL = re.compile(r"([A-Z]{1,2})([0-9]{1,7})=(.+)", re.IGNORECASE)
LONGEST_CELL = 200
HELP = {
    "sheet": "The name of the sheet to read, or its number from 1.",
    "header": "The number of the row with the headings, or 0 if there is none.",
    "column": "What a column holds, such as B=name or C=none. Give one for each column to change.",
    "repeats": "A name that is repeated is an extra seat.",
    "take": "The number of a skipped row to read after all. Give one for each row.",
    "cell": "A cell typed again, such as C7=2. Give one for each cell.",
}


def choices_from(
    kinds: Collection[str],
    *,
    header: int | None = None,
    column: Iterable[str] = (),
    repeats: bool | None = None,
    take: Iterable[int] = (),
    cell: Iterable[str] = (),
    paid: bool | None = None,
) -> Choices:
    """Return the choices that these parameters make, or raise `Invalid` for one that is wrong."""
    if header is not None and header < 0:
        raise Invalid("header", _("Give the number of a row, or 0 if there are no headings."))
    columns = dict(_column_choice(each, kinds) for each in column)
    return Choices(header, columns, repeats, frozenset(take), dict(map(_retyped_cell, cell)), paid)


def sheet_named(sheets: Sequence[Sheet], asked: str) -> int:
    """Return the index of the sheet with this name, or with this number counting from 1."""
    numbers = {str(at + 1): at for at in range(len(sheets))}
    known = numbers | {sheet.name: at for at, sheet in enumerate(sheets)}
    if asked not in known:
        names = ", ".join(sheet.name or "1" for sheet in sheets)
        raise Invalid("sheet", _("The file’s sheets are: %(names)s.") % {"names": names})
    return known[asked]


def _column_choice(text: str, kinds: Collection[str]) -> tuple[int, str]:
    letter, _equals, kind = text.partition("=")
    if letter.upper() not in COLUMNS or kind not in (*kinds, "none"):
        reason = _("“%(text)s” is not a column’s letter, “=” and one of: %(kinds)s.")
        raise Invalid("column", reason % {"text": text[:40], "kinds": ", ".join([*kinds, "none"])})
    return COLUMNS[letter.upper()], NOT_USED if kind == "none" else kind


def _retyped_cell(text: str) -> tuple[tuple[int, int], str]:
    found = A_CELL.fullmatch(one_line(text))
    if not found or found[1].upper() not in COLUMNS or len(found[3]) > LONGEST_CELL:
        reason = _("“%(text)s” is not a cell and up to %(most)s characters for it, such as C7=2.")
        raise Invalid("cell", reason % {"text": text[:40], "most": LONGEST_CELL})
    return (int(found[2]), COLUMNS[found[1].upper()]), found[3].strip()
