"""Describe where a sheet's headings are, what its columns hold, and what staff have chosen."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from bookings.rosters.headings import NAMES, ColumnKind
from core.sheets.reading import Row, Sheet

ROWS_ABOVE_HEADINGS = 25
ROWS_SAMPLED = 60
NOT_USED = ""


@dataclass(frozen=True, slots=True)
class Layout:
    """A layout says where a sheet's headings are and what its columns hold.

    With no headings and no columns, the sheet is a plain list.
    """

    header: int = 0  # The number of the row with the headings, or 0.
    columns: Mapping[int, str] = field(default_factory=dict)
    repeats_are_seats: bool = False  # Some tools give the buyer's name on each of her tickets.
    taken: frozenset[int] = frozenset()  # These rows are read, whatever would skip them.

    def holding(self, holds: str) -> list[int]:
        """Return the columns that hold this kind of thing."""
        return [column for column, each in self.columns.items() if each == holds]

    def headings(self, sheet: Sheet) -> Row:
        return next((row for row in sheet.rows if row.number == self.header), Row(0, []))

    def body(self, sheet: Sheet) -> list[Row]:
        """Return the rows under the headings, and any above them that staff have taken."""
        taken = self.taken - {self.header}
        return [row for row in sheet.rows if row.number > self.header or row.number in taken]


@dataclass(frozen=True, slots=True)
class Choices:
    """These are what staff have said about a sheet. All else is guessed."""

    header: int | None = None
    columns: Mapping[int, str] = field(default_factory=dict)  # One may be `NOT_USED`.
    repeats_are_seats: bool | None = None
    taken: frozenset[int] = frozenset()
    cells: Mapping[tuple[int, int], str] = field(default_factory=dict)  # By row and column.
    everyone_has_paid: bool | None = None

    def over(self, earlier: "Choices") -> "Choices":
        """Return these choices, with earlier ones where these say nothing."""
        is_same_row = self.header in (None, earlier.header)
        repeats, paid = self.repeats_are_seats, self.everyone_has_paid
        return Choices(
            earlier.header if is_same_row else self.header,
            {**(earlier.columns if is_same_row else {}), **self.columns},
            earlier.repeats_are_seats if repeats is None else repeats,
            earlier.taken | self.taken,
            {**earlier.cells, **self.cells},
            earlier.everyone_has_paid if paid is None else paid,
        )

    def retype(self, sheet: Sheet) -> Sheet:
        """Return the sheet with the cells that staff have typed again."""
        rows = {row.number: row for row in sheet.rows}
        for (number, column), text in self.cells.items():
            if row := rows.get(number):
                cells = [row.cell(at) for at in range(max(column + 1, len(row.cells)))]
                cells[column] = text or cells[column]
                rows[number] = Row(number, cells)
        return replace(sheet, rows=list(rows.values()))

    def layout(self, header: int, guessed: Mapping[int, str], plural: Collection[str]) -> Layout:
        """Return the layout that has the chosen columns, and the guessed ones that they leave.

        A chosen column takes the place of a guessed one, unless its kind is among the `plural`.
        """
        chosen = {at: kind for at, kind in self.columns.items() if kind}
        if chosen and not guessed:
            guessed = {0: ColumnKind.NAME}  # It was a plain list, and is now read by its columns.
        left = {at: kind for at, kind in guessed.items() if kind and at not in self.columns}
        for kind in {kind for at, kind in chosen.items() if guessed.get(at) != kind}:
            if kind in NAMES:
                left = _beside_a_chosen_name(left, kind, chosen.values())
            elif kind not in plural and list(guessed.values()).count(kind) == 1:
                left = {at: each for at, each in left.items() if each != kind}
        order = dict.fromkeys([*sorted(chosen.keys() - guessed.keys()), *guessed])
        columns = {at: (left | chosen)[at] for at in order if at in left or at in chosen}
        return Layout(header, columns, bool(self.repeats_are_seats), self.taken)


def _beside_a_chosen_name(
    guessed: dict[int, str], kind: str, chosen: Collection[str]
) -> dict[int, str]:
    """Return the guessed columns that still hold, once staff have chosen a name or half of one."""
    others = {at: each for at, each in guessed.items() if each not in NAMES}
    half = ColumnKind.LAST if kind == ColumnKind.FIRST else ColumnKind.FIRST
    if kind == ColumnKind.NAME or half in chosen:
        return others
    halves = [at for at, each in guessed.items() if each == half]
    wholes = [at for at, each in guessed.items() if each == ColumnKind.NAME]
    return others | dict.fromkeys((halves or wholes)[:1], half)
