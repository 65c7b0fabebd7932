"""Tell from a column's cells what it holds, whatever its heading says."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bookings.rosters import cells
from core.sheets.reading import Row

Test = Callable[[str], object]


@dataclass(frozen=True, slots=True)
class Cells:
    """These are the cells of one column, in a sample of a sheet's rows."""

    all: Sequence[str]

    @classmethod
    def by_column(cls, rows: Sequence[Row], least: int = 0) -> list["Cells"]:
        """Return each column of these rows, and at least this many."""
        width = max([least, *(len(row.cells) for row in rows)])
        return [cls([row.cell(column) for row in rows]) for column in range(width)]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.all if cell and (cell == "0" or not cells.is_nothing(cell))]

    def share(self, test: Test) -> float:
        """Return the share of the filled cells that pass a test, or 0 if there are none."""
        filled = self.filled
        return sum(bool(test(cell)) for cell in filled) / len(filled) if filled else 0

    def mostly(self, test: Test) -> bool:
        return self.share(test) > 1 / 2

    @property
    def are_addresses(self) -> bool:
        return self.mostly(cells.ADDRESS.fullmatch)

    @property
    def are_varied(self) -> bool:
        return 2 * len(set(self.filled)) > len(self.filled)

    @property
    def are_no_names(self) -> bool:
        """Return whether most are roles, answers or numbers. An empty column may yet be names."""
        return self.mostly(lambda cell: cells.is_a_role(cell) or not any(map(str.isalpha, cell)))

    @property
    def may_be_names(self) -> bool:
        return self.mostly(_may_be_a_name)

    @property
    def are_full_names(self) -> bool:
        """Return whether most are written as names of several words."""
        return self.may_be_names and self.mostly(
            lambda cell: " " in cell and cells.is_written_as_a_name(cell)
        )

    @property
    def given_names(self) -> float:
        """Return the share that begin with a well-known given name."""
        return self.share(cells.is_a_persons_name)

    def fills_the_gaps_of(self, other: "Cells") -> bool:
        """Return whether no row has something in both columns."""
        return not any(hers and theirs for hers, theirs in zip(self.all, other.all, strict=True))


def _may_be_a_name(cell: str) -> bool:
    is_other = cells.is_a_role(cell) or cells.says_not_coming(cell) or cells.is_no_seat(cell)
    return cells.could_be_a_name(cell) and not is_other
