"""Show how a sheet is being read, with the links and fields that change it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.forms import BoundField
from django.http import QueryDict

from bookings.rosters.forms import LayoutForm
from bookings.rosters.guessing import Reading
from bookings.rosters.layout import Choices
from bookings.rosters.other_rows import line_of, titles_over_the_headings
from bookings.rosters.preview_params import MOST_SKIPPED_SHOWN, Query, query_of
from bookings.rosters.roster import Skipped
from core.sheets.reading import Row

ROWS_UNDER_THE_HEADINGS = 3
FEWEST_ROWS, MOST_ROWS = 5, 30
MOST_TAKEN_AT_ONCE = 300  # Their numbers travel in the page's address.


class ColumnShown(NamedTuple):
    field: BoundField
    is_used: bool
    is_unsure: bool


class RowShown(NamedTuple):
    number: int
    cells: list[tuple[str, bool]]  # Each with whether its column is read.
    is_header: bool
    is_above: bool


class SkippedShown(NamedTuple):
    skipped: Skipped
    cell: str  # What is in the cell that must be typed again, if one must.


class Reason(NamedTuple):
    """These are the rows that are skipped for one reason."""

    why: str
    rows: list[SkippedShown]

    @property
    def take_all(self) -> str:
        """Return the numbers of its rows, if they are several and can all be taken as they are."""
        rows = {each.row for each, _cell in self.rows}
        is_simple = all(each.column is None and each.can_be_taken for each, _cell in self.rows)
        fits = 2 < len(rows) <= MOST_TAKEN_AT_ONCE
        return " ".join(map(str, sorted(rows))) if is_simple and fits else ""


@dataclass(frozen=True)
class SheetPreview:
    """This is what the previews of guest lists and of results have in common."""

    reading: Reading
    kinds: Sequence[tuple[str, Any]]  # What a column can hold, each with its label.
    kept: Query  # The rest of the page's query, such as which sheet it is.
    skipped: Sequence[Skipped] = ()

    @property
    def state(self) -> Query:
        """Return the query that gives this same page."""
        return [*self.kept, *query_of(self.reading.choices)]

    @property
    def state_for_other_headings(self) -> Query:
        """Return the query without the choices that only hold for the present headings."""
        return [*self.kept, *query_of(replace(self.reading.choices, header=None, columns={}))]

    @cached_property
    def form(self) -> LayoutForm:
        sheet, layout = self.reading.sheet, self.reading.layout
        query = QueryDict(urlencode(self.state))
        return LayoutForm(sheet=sheet, guess=layout, choices=self.kinds, query=query)

    @property
    def columns(self) -> list[ColumnShown]:
        unsure = self.reading.unsure_columns
        return [
            ColumnShown(field, self._is_read(at), at in unsure)
            for at, field in enumerate(self.form)
        ]

    @property
    def rows(self) -> list[RowShown]:
        """Return the sheet's first rows, down to a few under its headings.

        If no names were found, it shows more, since the headings may be further down.
        """
        sheet, layout = self.reading.sheet, self.reading.layout
        above = sum(row.number <= layout.header for row in sheet.rows)
        count = max(above + ROWS_UNDER_THE_HEADINGS, FEWEST_ROWS)
        is_lost = not layout.columns and sheet.width > 1 and not sheet.typed
        rows = sheet.rows[: max(count, MOST_ROWS // 2) if is_lost else count]
        return [self._shown(row) for row in rows[-MOST_ROWS:]]

    @property
    def ways(self) -> list[tuple[str, str]]:
        """Return each answer to the open question, with the query string that gives it."""
        question, choices = self.reading.question, self.reading.choices
        return [
            (
                way.label,
                self._query_string(replace(choices, columns={**choices.columns, **way.columns})),
            )
            for way in (question.ways if question else [])
        ]

    @property
    def reasons(self) -> list[Reason]:
        """Return the first skipped rows, grouped by why they are skipped."""
        rows, groups = {row.number: row for row in self.reading.sheet.rows}, defaultdict(list)
        for each in (*self.skipped[:MOST_SKIPPED_SHOWN], *self._titles):
            groups[each.why].append(SkippedShown(each, rows[each.row].cell(each.column)))
        return [Reason(*each) for each in groups.items()]

    @property
    def skipped_count(self) -> int:
        return len(self.skipped) + len(self._titles)

    @cached_property
    def _titles(self) -> list[Skipped]:
        return titles_over_the_headings(self.reading.sheet, self.reading.layout)

    @property
    def most_shown(self) -> int | None:
        """Return how many skipped rows are shown, if there are more."""
        return MOST_SKIPPED_SHOWN if len(self.skipped) > MOST_SKIPPED_SHOWN else None

    @property
    def corrected(self) -> list[tuple[int, str]]:
        """Return the number and the text of each row that staff have taken or typed again."""
        choices = self.reading.choices
        numbers = choices.taken | {row for row, _column in choices.cells}
        return [
            (row.number, line_of(row)) for row in self.reading.sheet.rows if row.number in numbers
        ]

    def _is_read(self, column: int) -> bool:
        return column in self.reading.layout.columns or not self.reading.layout.columns

    def _shown(self, row: Row) -> RowShown:
        header = self.reading.layout.header
        cells = [(row.cell(at), self._is_read(at)) for at in range(len(self.form.fields))]
        return RowShown(row.number, cells, row.number == header, row.number < header)

    def _query_string(self, choices: Choices) -> str:
        return urlencode([*self.kept, *query_of(choices)])
