"""Read a guest list that has columns."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from bookings.rosters import cells, headings
from bookings.rosters.headings import ColumnKind
from bookings.rosters.layout import Layout
from bookings.rosters.roster import Listed, Skipped, unnamed_guests
from core.sheets.reading import Row, Sheet

BETWEEN_NAMES = re.compile(r"[,;&/]| and ")
NOT_YET_GIVEN = "info requested"  # Eventbrite's words, in a ticket that the buyer has not named.
LONGEST_REASON = 80
SHORT_ANSWER = 5  # One such as "N" or "False" says little without its heading.


def read_table(sheet: Sheet, layout: Layout) -> Iterator[Listed | Skipped]:
    """Yield each party under a sheet's headings, or why a row is skipped."""
    header, body = layout.headings(sheet), layout.body(sheet)
    asked, items = _question_columns(layout, header, body), _item_columns(layout, body)
    for row in body:
        if row.cells == header.cells:
            yield Skipped(row.number, _("The headings again"), harmless=True)
        else:
            yield from _read_row(row, layout, header, asked, items)


def _question_columns(layout: Layout, header: Row, body: list[Row]) -> list[int]:
    """Return the columns that ask whether she is coming, and that anyone has answered."""
    return [
        column
        for column in layout.holding(ColumnKind.STATUS)
        if headings.is_a_question(header.cell(column)) and any(row.cell(column) for row in body)
    ]


def _item_columns(layout: Layout, body: list[Row]) -> list[int]:
    """Return the columns that tell seats from other things that people signed up for.

    On a sheet of nothing but what to bring, everyone who brings something is coming.
    """
    return [
        column
        for column in layout.holding(ColumnKind.ITEM)
        if not all(cells.is_no_seat(row.cell(column)) for row in body)
    ]


def _read_row(
    row: Row, layout: Layout, header: Row, asked: list[int], items: list[int]
) -> Iterator[Listed | Skipped]:
    """Yield the row's party or why it is skipped, and then any other players in the row."""
    name, email, bad_email = _name_and_email(row, layout, header)
    if why := _why_not_a_player(row, name, email, items):
        yield Skipped(row.number, why, name[:LONGEST_REASON])
    elif (name or email) and (why := _why_not_coming(row, layout, header, asked)):
        # Where people answer a question, a later answer replaces an earlier one.
        identity = Listed(row.number, name, email).identity if any(map(row.cell, asked)) else None
        who = name[:LONGEST_REASON] or email
        yield Skipped(row.number, why[:LONGEST_REASON], who, withdraws=identity)
        return
    elif name or email or not any(map(row.cell, layout.holding(ColumnKind.ANOTHER))):
        yield Listed(row.number, name, email, _guests(row, layout), bad_email)
    for at in layout.holding(ColumnKind.ANOTHER):
        if not cells.is_no_name(row.cell(at)):
            yield Listed(row.number, row.cell(at), cells.address_in(row.cell(at + 1)))


def _name_and_email(row: Row, layout: Layout, header: Row) -> tuple[str, str, str]:
    """Return the row's name, its email address, and what stood there if that is no address."""
    name, written = (
        name_in(row, layout, header),
        _first_given(row, layout.holding(ColumnKind.EMAIL)),
    )
    email = cells.address_in(written) or cells.address_in(name)
    if "@" in name:
        name = cells.ADDRESS.sub("", name).strip(" <>()")
    return name, email, "" if email else written[:LONGEST_REASON]


def _why_not_a_player(row: Row, name: str, email: str, items: list[int]) -> str:
    """Return why the row is not a person with a seat, as a total or a T-shirt is not, or ""."""
    if name and not email and cells.is_no_name(name):
        return _("Not a name")
    if name and (item := next(filter(cells.is_no_seat, map(row.cell, items)), "")):
        return (_("Not a seat: %(item)s") % {"item": item})[:LONGEST_REASON]
    return ""


def _first_given(row: Row, columns: list[int]) -> str:
    given = (row.cell(column) for column in columns)
    return next((each for each in given if _is_given(each)), "")


def _is_given(cell: str) -> bool:
    return not (cells.is_nothing(cell) or cell.casefold() == NOT_YET_GIVEN)


def name_in(row: Row, layout: Layout, header: Row) -> str:
    """Return the row's name, from the player's own columns or else from the buyer's."""
    for buyers in (False, True):
        whole, first, last = (
            _first_given(
                row, [at for at in columns if headings.is_the_buyers(header.cell(at)) == buyers]
            )
            for columns in map(layout.holding, headings.NAMES)
        )
        if name := whole or f"{first} {last}".strip():
            return name
    return ""


def _why_not_coming(row: Row, layout: Layout, header: Row, asked: list[int]) -> str:
    for column in layout.holding(ColumnKind.STATUS):
        cell, heading = row.cell(column), header.cell(column)
        is_about_money = "pay" in heading.casefold()
        if is_about_money and not re.search("refund|cancel", cell.casefold()):
            continue
        if cells.says_not_coming(cell) or cells.says_no(cell):
            return cell if len(cell) > SHORT_ANSWER or not heading else f"{heading}: {cell}"
        if not cell and column in asked:
            return _("No answer")
    for column in layout.holding(ColumnKind.CANCELLED):
        if not (cells.is_nothing(row.cell(column)) or cells.says_no(row.cell(column))):
            return header.cell(column) or row.cell(column)
    if cells.number_in(_first_given(row, layout.holding(ColumnKind.SEATS))) == 0:
        return _("No seats")
    return ""


def _guests(row: Row, layout: Layout) -> tuple[str, ...]:
    """Return the row's guests. A list may count them in one column and name them in another."""
    count = (cells.number_in(_first_given(row, layout.holding(ColumnKind.SEATS))) or 1) - 1
    named: list[str] = []
    for cell in map(row.cell, layout.holding(ColumnKind.GUESTS)):
        if (number := cells.number_in(cell)) is not None:
            count = max(count, number)
        elif cells.says_yes(cell):
            count = max(count, 1)
        elif not cells.says_no(cell):
            names = map(str.strip, BETWEEN_NAMES.split(cell))
            named += filter(cells.is_written_as_a_name, names)
    return (*named, *unnamed_guests(count - len(named)))
