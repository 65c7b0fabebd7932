"""Guess which row has a sheet's headings, and what each column holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bookings.rosters import cells, headings
from bookings.rosters.headings import NAMES, ColumnKind
from core.sheets.reading import Row, Sheet

ROWS_ABOVE_HEADINGS = 25
ROWS_SAMPLED = 60


@dataclass(frozen=True, slots=True)
class Layout:
    """A layout says where a sheet's headings are and what its columns hold.

    With no headings and no columns, the sheet is a plain list.
    """

    header: int = 0  # The number of the row with the headings, or 0.
    columns: Mapping[int, str] = field(default_factory=dict)
    repeats_are_seats: bool = False  # Some tools give the buyer's name on each of her tickets.

    def holding(self, holds: str) -> list[int]:
        """Return the columns that hold this kind of thing."""
        return [column for column, each in self.columns.items() if each == holds]

    def headings(self, sheet: Sheet) -> Row:
        return next((row for row in sheet.rows if row.number == self.header), Row(0, []))

    def body(self, sheet: Sheet) -> list[Row]:
        return [row for row in sheet.rows if row.number > self.header]


def guess_layout(sheet: Sheet) -> Layout:
    """Return the layout whose headings are the row that says most about its columns.

    Any rows above that one are a title.
    """
    best, best_score = Layout(), (False, 0)
    for at, row in enumerate(sheet.rows[:ROWS_ABOVE_HEADINGS]):
        if any(cells.address_in(cell) for cell in row.cells):
            continue
        columns = _guess_columns(row, sheet.rows[at + 1 : at + 1 + ROWS_SAMPLED])
        has_names = any(holds in NAMES for holds in columns.values())
        others = sum(map(headings.is_another_heading, row.cells))
        # An answer such as "Attending" reads as a heading too, but only a name makes it one.
        says = (
            len(set(columns.values()) - {ColumnKind.STATUS, ColumnKind.CANCELLED, ColumnKind.ITEM})
            + others
        )
        is_credible = has_names and (len(row.cells) > 1 or _heads_a_list(sheet, at))
        if (is_credible or (at == 0 and says and len(row.cells) > 1)) and (
            (has_names, says) > best_score
        ):
            best, best_score = Layout(row.number, columns), (has_names, says)
    only_names = list(best.columns.values()) == [ColumnKind.NAME]
    # Under a lone "Names", people write as they do in any list.
    return Layout(best.header) if only_names and len(best.headings(sheet).cells) == 1 else best


def _heads_a_list(sheet: Sheet, at: int) -> bool:
    """Return whether this row is near enough the top to head the whole list.

    A lone "Guests" halfway down a list is a section of it.
    """
    above = [row.cell(0) for row in sheet.rows[:at]]
    return sum(map(cells.is_written_as_a_name, above)) <= 1 and at <= 2


def _guess_columns(header: Row, body: Sequence[Row]) -> dict[int, ColumnKind]:
    under = [
        [cell for row in body if (cell := row.cell(column))] for column in range(len(header.cells))
    ]
    found = {}
    for column, heading in enumerate(header.cells):
        counts = _mostly([cells.number_in(cell) is not None for cell in under[column]])
        holds = headings.column_kind(heading, counts=counts)
        has_addresses = _mostly(
            [cells.ADDRESS.fullmatch(cell) is not None for cell in under[column]]
        )
        if holds == ColumnKind.EMAIL and under[column] and "@" not in "".join(under[column]):
            holds = None
        elif holds in NAMES and has_addresses:
            holds = ColumnKind.EMAIL  # Under "Contact" or "Member".
        elif holds in NAMES and _mostly(
            [cell.casefold() in ("yes", "no") for cell in under[column]]
        ):
            holds = None  # Under "Guest" or "Member".
        if holds:
            found[column] = holds
    numbered = [
        at
        for at, cell in enumerate(header.cells)
        if headings.NUMBERED.fullmatch(headings.words_of(cell))
    ]
    found |= dict.fromkeys(numbered if len(numbered) > 1 else [], ColumnKind.NAME)
    _add_by_content(found, header, under)
    return _resolve_name_columns(found, header, under)


def _add_by_content(found: dict[int, ColumnKind], header: Row, under: list[list[str]]) -> None:
    """Find the email and name columns by their cells, where the headings did not tell.

    The headings may be in another language, or say something else.
    """
    if not found and not any(map(headings.is_another_heading, header.cells)):
        return
    free = [column for column in range(len(under)) if column not in found and under[column]]
    if ColumnKind.EMAIL not in found.values():
        for column in free:
            is_ours = not headings.ANOTHER_THINGS.search(headings.words_of(header.cells[column]))
            if is_ours and _mostly([bool(cells.address_in(cell)) for cell in under[column]]):
                found[column] = ColumnKind.EMAIL
                break
    if ColumnKind.EMAIL in found.values() and not set(found.values()) & set(NAMES):
        for column in free:
            names = [" " in cell and cells.is_written_as_a_name(cell) for cell in under[column]]
            is_varied = 2 * len(set(under[column])) > len(under[column])
            if (
                _mostly(names)
                and is_varied
                and not headings.is_another_heading(header.cell(column))
            ):
                found[column] = ColumnKind.NAME
                break


def _resolve_name_columns(
    found: dict[int, ColumnKind], header: Row, under: list[list[str]]
) -> dict[int, ColumnKind]:
    """Order the columns, and decide whose name each column of names holds.

    The attendee's columns come before the buyer's, which only fill their gaps.
    """
    found = dict(sorted(found.items(), key=lambda each: headings.precedence(header.cell(each[0]))))
    found = _with_other_lists_marked(found, header)
    names = [column for column, holds in found.items() if holds in NAMES]
    own = sorted(column for column in names if not headings.is_the_buyers(header.cell(column)))
    if not names:
        _read_guests_as_names(found, under)
    _pair_halves_of_a_name(found, own, under)
    _mark_guest_names(found, own, header)
    return found


def _with_other_lists_marked(found: dict[int, ColumnKind], header: Row) -> dict[int, ColumnKind]:
    """Return the columns with each repeated name column marked as another player's.

    That is so for lists side by side, and for "Player 2".
    """
    found, seen = dict(found), set()
    for column in [each for each, holds in found.items() if holds == ColumnKind.NAME]:
        if (stem := headings.words_of(header.cell(column)).rstrip("0123456789 ")) in seen:
            found[column] = ColumnKind.ANOTHER
        seen.add(stem)
    others = [each for each, holds in found.items() if holds == ColumnKind.ANOTHER]
    if not others:
        return found
    # Past the second list's start, a repeated heading is that list's.
    earlier = set(header.cells[: others[0]])
    return {
        column: holds
        for column, holds in found.items()
        if column < others[0] or column in others or header.cell(column) not in earlier
    }


def _read_guests_as_names(found: dict[int, ColumnKind], under: list[list[str]]) -> None:
    """Mark the first "Guests" column as the names, if it stands over a list of them."""
    for column in [each for each, holds in found.items() if holds == ColumnKind.GUESTS][:1]:
        if _mostly([cells.is_written_as_a_name(cell) for cell in under[column]]):
            found[column] = ColumnKind.NAME


def _pair_halves_of_a_name(
    found: dict[int, ColumnKind], own: list[int], under: list[list[str]]
) -> None:
    """Mark a plain "Name" as the other half, if it stands beside a first or a last name.

    That is so for "Vorname" and "Name", and for "Nombre" and "Apellido".
    """
    parts = {found[column] for column in own}
    if (
        parts in ({ColumnKind.NAME, ColumnKind.FIRST}, {ColumnKind.NAME, ColumnKind.LAST})
        and len(own) == 2
    ):
        whole, part = sorted(own, key=lambda column: found[column] != ColumnKind.NAME)
        if not (under[whole] and under[part] and under[part][0] in under[whole][0]):
            found[whole] = ColumnKind.LAST if found[part] == ColumnKind.FIRST else ColumnKind.FIRST


def _mark_guest_names(found: dict[int, ColumnKind], own: list[int], header: Row) -> None:
    """Mark a "Guest name" that follows her own name as holding her guests."""
    for column in own[1:]:
        is_a_guests = headings.words_of(header.cell(column)).startswith("guest")
        is_second = not headings.words_of(header.cell(own[0])).startswith("guest")
        if found[column] == ColumnKind.NAME and is_a_guests and is_second:
            found[column] = ColumnKind.GUESTS


def _mostly(tests: Sequence[bool]) -> bool:
    return 2 * sum(tests) > len(tests)
