"""Read each row of a sheet of results: whose it is, for which night, and its figures."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from bookings.rosters import cells
from bookings.rosters.headings import NAMES, ColumnKind
from bookings.rosters.layout import Layout
from bookings.rosters.other_rows import rows_to_read
from bookings.rosters.roster import Listed, Skipped
from bookings.rosters.tables import name_in
from core.players.models import NAME_LENGTH
from core.players.names import SUFFIXES
from core.sheets.reading import Row, Sheet
from league.imports.dates import is_a_date
from league.imports.layout import FIGURES, UNNAMED_FIGURES, Column, date_over, kind_of

# Wins, losses and perhaps buncos, as in "12-6-2" or "12W 6L".
A_RECORD = re.compile(
    r"(\d{1,3})(?: ?w,? ?| ?w? ?[-–/:] ?)(\d{1,3}) ?l?(?:[-–/:, ]+(\d{1,3}) ?b?)?", re.IGNORECASE
)
A_MARK = re.compile(r"\*+$|\s*\((sub|guest|host(ess)?|new)\)$", re.IGNORECASE)
AWAY = re.compile(r"x|a|abs(ent)?|out|away|dnp|sub|sick|no show", re.IGNORECASE)
A_SUM = re.compile(r"(average|avg|mean|host(ess)?|ghost)\b.*", re.IGNORECASE)
SHOWN = 40
MOST_WEEKS = 999

NightsColumns = dict[int, str]  # What each column of one night holds.


@dataclass(frozen=True, slots=True)
class Found:
    """This is one person's result on one night, before its date is read."""

    who: Listed
    when: str
    figures: dict[str, int]
    column: int
    game: str = ""  # Which game of the night it is, if the sheet says.
    date_column: int | None = None
    is_taken: bool = False  # Staff have said that its row counts.


def results_in(sheet: Sheet, layout: Layout) -> Iterator[Found | Skipped]:
    """Yield each result in the sheet, or the reason that it is skipped."""
    header, nights = layout.headings(sheet), _columns_by_night(sheet, layout)
    # People write a date once, on the sheet's tab or in a row, and leave it out of the rows below.
    when = sheet.name if is_a_date(sheet.name) else ""
    for row in rows_to_read(sheet, layout, kind_of) if nights else []:
        if isinstance(row, Skipped):
            if not (row.row == header.number - 1 and any(nights)):  # That row names the nights.
                yield row
        elif "" in nights and (lone_date := _lone_date_in(row)):
            when = lone_date
        else:
            when = _night_in(row, layout) or when
            yield from _read_row(row, layout, header, when, nights)


def _read_row(
    row: Row, layout: Layout, header: Row, when: str, nights: dict[str, NightsColumns]
) -> Iterator[Found | Skipped]:
    name, is_taken = _tidy_name(name_in(row, layout, header)), row.number in layout.taken
    if not name or len(name) > NAME_LENGTH:
        column = next((at for kind in NAMES for at in layout.holding(kind)), None)
        yield Skipped(
            row.number, _("Not a name") if name else _("No name"), name[:SHOWN], column=column
        )
        return
    if (cells.is_no_name(name) or A_SUM.fullmatch(name)) and not is_taken:
        yield Skipped(row.number, _("Not a name"), name[:SHOWN])
        return
    email = cells.address_in(" ".join(map(row.cell, layout.holding(ColumnKind.EMAIL))))
    who = Listed(row.number, name, email)
    results = [_result(row, layout, who, day or when, columns) for day, columns in nights.items()]
    yield from filter(None, results)
    if not any(results):
        yield Skipped(row.number, _("No result"), name, column=min(next(iter(nights.values()))))


def _columns_by_night(sheet: Sheet, layout: Layout) -> dict[str, NightsColumns]:
    """Return the columns of figures, by the text that names their night.

    That text is empty for the columns whose night is given row by row.
    """
    header, has_date_column = layout.headings(sheet), bool(layout.holding(Column.DATE))
    nights: dict[str, NightsColumns] = defaultdict(dict)
    for at, kind in layout.columns.items():
        if kind == Column.NIGHT:
            nights[date_over(sheet, header, at) or header.cell(at)][at] = kind
        elif kind in (*FIGURES, Column.PART):
            over = "" if has_date_column else date_over(sheet, header, at)
            nights["" if over == header.cell(at) else over][at] = kind
    return nights


def _night_in(row: Row, layout: Layout) -> str:
    """Return the text that names a row's night. A small number is the number of a week."""
    text = next(filter(None, map(row.cell, layout.holding(Column.DATE))), "")
    number = cells.number_in(text) if text.isdecimal() else None
    return f"Week {number}" if number is not None and number <= MOST_WEEKS else text


def _lone_date_in(row: Row) -> str:
    """Return the row's only cell if it is a date. It needs a digit, as April may be a player."""
    filled = [cell for cell in row.cells if cell]
    is_date = len(filled) == 1 and any(map(str.isdigit, filled[0])) and is_a_date(filled[0])
    return filled[0] if is_date else ""


def _tidy_name(name: str) -> str:
    """Rewrite a name as the venue may know it, so that "Park, Sue (sub)" becomes "Sue Park"."""
    last, comma, first = (part.strip() for part in A_MARK.sub("", name).partition(","))
    is_reversed = first and "," not in first and first.casefold().strip(".") not in SUFFIXES
    return f"{first} {last}" if is_reversed else f"{last}{comma} {first}".strip()


def _result(
    row: Row, layout: Layout, who: Listed, when: str, columns: NightsColumns
) -> Found | Skipped | None:
    """Return one row's result for one night, or None if it has none.

    Several columns of one figure are that night's games, and are added up.
    """
    figures, label = Counter[str](), f"{who.name}, {when[:SHOWN]}".strip(", ")
    for at, kind in columns.items():
        if (read := _figures_in(row.cell(at), kind)) is None:
            return Skipped(row.number, _why_unreadable(row.cell(at)), label, column=at)
        figures.update(read)
    if not figures:
        return None
    game = " ".join(map(row.cell, layout.holding(Column.GAME)))
    counts_losses = Column.LOSSES in figures or Column.LOSSES in columns.values()
    is_taken = row.number in layout.taken
    if counts_losses and not any(figures.values()) and not is_taken:
        return Skipped(
            row.number, _("No wins and no losses, so she was away"), label, harmless=True
        )
    date_column = next(iter(layout.holding(Column.DATE)), None)
    return Found(who, when, dict(figures), min(columns), game, date_column, is_taken)


def _figures_in(cell: str, kind: str) -> dict[str, int] | None:
    """Return the figures in a cell, which are none if she was away, or None if it is unreadable."""
    if (number := _whole_number(cell)) is not None:
        return {Column.NIGHT if kind in UNNAMED_FIGURES else kind: number}
    if kind in (*UNNAMED_FIGURES, Column.WINS) and (record := A_RECORD.fullmatch(cell)):
        kinds = (Column.WINS, Column.LOSSES, Column.BUNCOS)
        return {
            kind: int(count) for kind, count in zip(kinds, record.groups(), strict=True) if count
        }
    if kind == Column.PART and cell.casefold() in ("w", "l"):
        return {Column.WINS if cell.casefold() == "w" else Column.LOSSES: 1}
    is_undecided = "?" in cell or cell.casefold().startswith("tb")
    return {} if (cells.is_nothing(cell) and not is_undecided) or AWAY.fullmatch(cell) else None


def _why_unreadable(cell: str) -> str:
    if re.fullmatch(r"\d{4}-\d\d-\d\d", cell):
        return _("Excel has turned this result into a date. Type it again as '12-6")
    return _("“%(text)s” is not a whole number") % {"text": cell[:SHOWN]}


def _whole_number(cell: str) -> int | None:
    """Read a whole number, which may have its thousands set apart, as in 1,250."""
    return cells.number_in(re.sub(r"(?<=^\d)[,. ](?=\d{3}$)|(?<=^\d\d)[,. ](?=\d{3}$)", "", cell))
