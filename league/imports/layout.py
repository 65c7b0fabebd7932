"""Guess a results sheet's shape: a row for each player and night, or a column for each night."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from django.db import models
from django.utils.translation import gettext_lazy as _

from bookings.rosters import cells, headings
from bookings.rosters.headings import NAMES, ColumnKind
from bookings.rosters.layout import ROWS_ABOVE_HEADINGS, ROWS_SAMPLED, Layout
from core.sheets.limits import MAX_COLUMNS
from core.sheets.reading import Row, Sheet
from league.imports.dates import is_a_date


class Column(models.TextChoices):
    DATE = "date", _("Date")
    WINS = "wins", _("Wins")
    LOSSES = "losses", _("Losses")
    BUNCOS = "buncos", _("Buncos")
    MINIS = "minis", _("Minis")
    POINTS = "points", _("Points")
    NIGHT = "night", _("One night’s result")


FIGURES = (Column.WINS, Column.LOSSES, Column.BUNCOS, Column.MINIS, Column.POINTS)
CHOICES = [*((each.value, each.label) for each in (*NAMES, ColumnKind.EMAIL)), *Column.choices]
WORDS = {
    Column.MINIS: r"(mini|baby|funco)s?([ -]?bun[ck]oe?s?)?",
    Column.BUNCOS: r"bun[ck]oe?s?|b",
    Column.WINS: r"((rounds|games) )?(wins?|won)|w|siege|victoires|ganadas",
    Column.LOSSES: r"((rounds|games) )?(loss(es)?|lost|loses)|l|niederlagen|defaites|perdidas",
    Column.POINTS: r"points?|pts|score|punkte|puntos",
}
A_FIGURE = {each: re.compile(rf"\b(?:{words})\b", re.IGNORECASE) for each, words in WORDS.items()}
A_DATE = re.compile(
    r"((game|night|event|bunco) )?(date|night|day|month|when|played( on)?|datum|fecha)"
)
NUMBERED = re.compile(r"(?:week|wk|night|game|month) ?#?(\d{1,3})", re.IGNORECASE)
NOT_HER_NIGHTS = re.compile(
    r"\b(avg|average|most|rank|percent|pct|season|ytd|running|prize)\b|%", re.IGNORECASE
)


def guess_layout(sheet: Sheet) -> Layout:
    """Return the layout whose row of headings has the most columns of figures under it."""
    best, most = Layout(), 0
    for at, row in enumerate(sheet.rows[:ROWS_ABOVE_HEADINGS]):
        columns = _guess_columns(sheet, row, sheet.rows[at + 1 : at + 1 + ROWS_SAMPLED])
        figures = sum(each in (*FIGURES, Column.NIGHT) for each in columns.values())
        has_names = any(each in NAMES for each in columns.values())
        numbers = [cell for cell in row.cells if cells.number_in(cell) is not None]
        is_a_result = sum(not is_a_date(cell) for cell in numbers) > figures / 2
        if has_names and figures > most and not is_a_result:
            best, most = Layout(row.number, columns), figures
    return best


def names_down_the_side(sheet: Sheet) -> Sheet:
    """Return the sheet, transposed if it has names across the top and dates down the side."""
    rows = sheet.rows[:MAX_COLUMNS]
    if guess_layout(sheet).columns or len(sheet.rows) > len(rows):
        return sheet
    columns = zip_longest(*(row.cells for row in rows if len(row.cells) > 1), fillvalue="")
    turned = [Row(at, ["", *each[1:]] if at == 1 else each) for at, each in enumerate(columns, 1)]
    return other if guess_layout(other := Sheet(sheet.name, turned)).columns else sheet


def _names_a_night(heading: str) -> bool:
    return is_a_date(heading) or bool(NUMBERED.fullmatch(heading))


def date_over(sheet: Sheet, header: Row, column: int) -> str:
    """Return the text that names a column's night, or an empty text.

    It is in the column's own heading, as in "Jan 4 wins", or over several columns in the row above.
    """
    own = header.cell(column)
    for pattern in A_FIGURE.values():
        own = pattern.sub("", own)
    if _names_a_night(own := own.strip(" :-–()")):
        return own
    above = next(
        (row for row in sheet.rows[:ROWS_ABOVE_HEADINGS] if row.number == header.number - 1),
        Row(0, []),
    )
    over = next(filter(None, reversed(above.cells[: column + 1])), "")
    return over if _names_a_night(over) else ""


def _guess_columns(sheet: Sheet, header: Row, body: Sequence[Row]) -> dict[int, str]:
    """Return what each column holds, supposing that `header` is the row of headings."""
    found = {
        at: holds for at, heading in enumerate(header.cells) if (holds := _column_kind(heading))
    }
    found = _without_sums(sheet, header, found)
    if found and not set(found.values()) & set(NAMES):
        return _with_name_column(header, body, found)
    return found


def _column_kind(heading: str) -> str | None:
    """Return what a column with this heading holds, or None if it is of no use."""
    figure = next((each for each in A_FIGURE if A_FIGURE[each].search(heading)), None)
    if A_DATE.fullmatch(headings.words_of(heading)):
        return Column.DATE
    if figure and not NOT_HER_NIGHTS.search(heading):
        return figure
    if _names_a_night(heading):
        return Column.NIGHT
    holds = headings.column_kind(heading)
    return str(holds) if holds in (*NAMES, ColumnKind.EMAIL) else None


def _without_sums(sheet: Sheet, header: Row, found: dict[int, str]) -> dict[int, str]:
    """Drop the figures with no date over them, if each night has its own columns. They are sums."""
    dated = {
        at
        for at, each in found.items()
        if each in (*FIGURES, Column.NIGHT) and date_over(sheet, header, at)
    }
    if not dated or Column.DATE in found.values():
        return found
    return {at: each for at, each in found.items() if at in dated or each not in FIGURES}


def _with_name_column(header: Row, body: Sequence[Row], found: dict[int, str]) -> dict[int, str]:
    """Add the first column that is mostly names, from among the first three unknown ones."""
    for column in sorted(set(range(len(header.cells))) - found.keys())[:3]:
        if 2 * sum(cells.could_be_a_name(row.cell(column)) for row in body) > len(body):
            return {column: ColumnKind.NAME, **found}
    return found
