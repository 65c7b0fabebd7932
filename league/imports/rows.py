"""Read each row of a sheet of results: whose it is, for which night, and its figures."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from bookings.rosters import cells
from bookings.rosters.headings import NAMES, ColumnKind, words_of
from bookings.rosters.layout import Layout
from bookings.rosters.other_rows import rows_to_read
from bookings.rosters.roster import Listed, Skipped
from bookings.rosters.tables import name_in
from core.players.models import NAME_LENGTH
from core.players.names import SUFFIXES
from core.sheets.reading import Row, Sheet
from league.imports.dates import is_a_date
from league.imports.layout import (
    A_RECORDS_HEADING,
    FIGURES,
    UNNAMED_FIGURES,
    Column,
    date_over,
    kind_of,
    names_a_night,
)

# Wins, losses and perhaps buncos, as in "12-6-2" or "12W 6L".
A_RECORD = re.compile(
    r"(\d{1,3})(?: ?w,? ?| ?w? ?[-–/:] ?)(\d{1,3}) ?l?(?:[-–/:, ]+(\d{1,3}) ?b?)?", re.IGNORECASE
)
A_MARK = re.compile(r"\*+$|\s*\((sub|guest|host(ess)?|new)\)$", re.IGNORECASE)
AWAY = re.compile(r"x|a|abs(ent)?|out|away|dnp|sub|sick|no show", re.IGNORECASE)
A_SUM = re.compile(
    r"(average|avg|mean|host(ess)?|ghost|attendance|(high|low)(est)? score|winner)\b.*",
    re.IGNORECASE,
)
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
    cells: Sequence[str] = ()  # Its whole row, which tells a repeat from another game.


def results_in(sheet: Sheet, layout: Layout) -> Iterator[Found | Skipped]:
    """Yield each result in the sheet, or the reason that it is skipped."""
    table, name = _Table.of(sheet, layout), ""
    # People write a date once, on the sheet's tab or in a row, and leave it out of the rows below.
    when = table.first_night or (sheet.name if is_a_date(sheet.name) else "")
    for row in rows_to_read(sheet, layout, kind_of) if table.nights else []:
        if isinstance(row, Skipped):
            if not (row.row == layout.header - 1 and any(table.nights)):  # It names the nights.
                yield row
        elif "" in table.nights and (lone_date := _lone_date_in(row, like=table.first_night)):
            when = lone_date
        else:
            when = _night_in(row, layout) or when
            # They write her name once too, over the rows of her games.
            is_another_game = any(map(row.cell, layout.holding(Column.GAME)))
            name = name_in(row, layout, table.header) or (name if is_another_game else "")
            yield from table.read(row, _tidy_name(name), when)


@dataclass(frozen=True, slots=True)
class _Table:
    layout: Layout
    header: Row
    first_night: str  # A date that stands alone above the headings, or "".
    # The columns of figures, by the text that names their night. It is "" if each row does that.
    nights: dict[str, NightsColumns]
    records: dict[int, list[str]]  # What the numbers of "12-6-2" are, where one may stand.

    @classmethod
    def of(cls, sheet: Sheet, layout: Layout) -> "_Table":
        header, body = layout.headings(sheet), layout.body(sheet)
        above = [row for row in sheet.rows if row.number < layout.header and len(row.cells) == 1]
        first_night = next((e.cell(0) for e in above[::-1] if names_a_night(e.cell(0))), "")
        nights: dict[str, NightsColumns] = defaultdict(dict)
        for at, kind in layout.columns.items():
            over = date_over(sheet, header, at)
            if kind == Column.NIGHT:
                nights[over or header.cell(at)][at] = kind
            elif kind in (*FIGURES, Column.PART):
                is_by_row = layout.holding(Column.DATE) or over in (header.cell(at), first_night)
                nights["" if is_by_row else over][at] = kind
        records = {
            at: _record_under(header.cell(at))
            for at, kind in layout.columns.items()
            if kind in UNNAMED_FIGURES or (kind == Column.WINS and _has_records(body, at))
        }
        return cls(layout, header, first_night, nights, records)

    def read(self, row: Row, name: str, when: str) -> Iterator[Found | Skipped]:
        """Yield a row's results, or why it has none."""
        layout = self.layout
        if not name or len(name) > NAME_LENGTH:
            column = next((at for kind in NAMES for at in layout.holding(kind)), None)
            why = _("Not a name") if name else _("No name")
            yield Skipped(row.number, why, name[:SHOWN], column=column)
            return
        if (cells.is_no_name(name) or A_SUM.fullmatch(name)) and row.number not in layout.taken:
            yield Skipped(row.number, _("Not a name"), name[:SHOWN])
            return
        email = cells.address_in(" ".join(map(row.cell, layout.holding(ColumnKind.EMAIL))))
        who, nights = Listed(row.number, name, email), self.nights
        results = [self._result(row, who, day or when, columns) for day, columns in nights.items()]
        yield from filter(None, results)
        for other in map(row.cell, layout.holding(ColumnKind.NAME)[1:]):
            if other and _tidy_name(other) != name:
                why = _("She is the second player in her row. Give each player a row")
                yield Skipped(row.number, why, other[:SHOWN], can_be_taken=False)
        if not any(results):
            yield Skipped(row.number, _("No result"), name, column=min(next(iter(nights.values()))))

    def _result(
        self, row: Row, who: Listed, when: str, columns: NightsColumns
    ) -> Found | Skipped | None:
        """Return one row's result for one night, or None if it has none.

        Several columns of one figure are that night's games, and are added up.
        """
        figures, label = Counter[str](), f"{who.name}, {when[:SHOWN]}".strip(", ")
        for at, kind in columns.items():
            if (read := _figures_in(row.cell(at), kind, self.records.get(at, ()))) is None:
                return Skipped(row.number, _why_unreadable(row.cell(at)), label, column=at)
            figures.update(read)
        if not figures:
            return None
        counts_losses = Column.LOSSES in figures or Column.LOSSES in columns.values()
        is_taken = row.number in self.layout.taken
        if counts_losses and not any(figures.values()) and not is_taken:
            why = _("No wins and no losses, so she was away")
            return Skipped(row.number, why, label, harmless=True)
        game = " ".join(map(row.cell, self.layout.holding(Column.GAME))).strip()
        date_column = next(iter(self.layout.holding(Column.DATE)), None)
        return Found(who, when, dict(figures), min(columns), game, date_column, is_taken, row.cells)


def _has_records(body: Sequence[Row], column: int) -> bool:
    """Return whether a column has such as "12-6" as often as plain numbers."""
    texts = [row.cell(column) for row in body]
    return sum(bool(A_RECORD.fullmatch(each)) for each in texts) >= sum(map(str.isdecimal, texts))


def _record_under(heading: str) -> list[str]:
    """Return the figures of a record, in the order of a heading such as "L/W" or "W-L-T"."""
    words = words_of(heading).removeprefix("record ").split()
    is_its_order = A_RECORDS_HEADING.fullmatch(words_of(heading)) and len(words) > 1
    first, *_others, last = words if is_its_order else ["w", "b"]
    kinds = [Column.LOSSES, Column.WINS] if first[0] == "l" else [Column.WINS, Column.LOSSES]
    return [*kinds] if last[0] in "td" else [*kinds, Column.BUNCOS]


def _night_in(row: Row, layout: Layout) -> str:
    """Return the text that names a row's night. A small number is the number of a week."""
    text = next(filter(None, map(row.cell, layout.holding(Column.DATE))), "")
    number = cells.number_in(text) if text.isdecimal() else None
    return f"Week {number}" if number is not None and number <= MOST_WEEKS else text


def _lone_date_in(row: Row, like: str) -> str:
    """Return the row's only cell if it names a night.

    It needs a digit, as April may be a player, unless it is `like` a first night that has none.
    """
    filled = [cell for cell in row.cells if cell]
    needs_a_digit = not like or any(map(str.isdigit, like))
    is_plain = len(filled) == 1 and (any(map(str.isdigit, filled[0])) or not needs_a_digit)
    return filled[0] if is_plain and names_a_night(filled[0]) else ""


def _tidy_name(name: str) -> str:
    """Rewrite a name as the venue may know it, so that "Park, Sue (sub)" becomes "Sue Park"."""
    last, comma, first = (part.strip() for part in A_MARK.sub("", name).partition(","))
    is_reversed = first and "," not in first and first.casefold().strip(".") not in SUFFIXES
    return f"{first} {last}" if is_reversed else f"{last}{comma} {first}".strip()


def _figures_in(cell: str, kind: str, record: Sequence[str]) -> dict[str, int] | None:
    """Return the figures in a cell, which are none if she was away, or None if it is unreadable."""
    if (number := _whole_number(cell)) is not None:
        return {Column.NIGHT if kind in UNNAMED_FIGURES else kind: number}
    if record and (found := A_RECORD.fullmatch(cell)):
        return {of: int(count) for of, count in zip(record, found.groups(), strict=False) if count}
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
