"""Account for the rows of a sheet that are not its people: titles, and further headings."""

from collections.abc import Callable, Iterator

from django.utils.translation import gettext as _

from bookings.rosters import cells, headings
from bookings.rosters.headings import NAMES, ColumnKind
from bookings.rosters.layout import ROWS_SAMPLED, Layout
from bookings.rosters.roster import Skipped
from core.sheets.reading import Row, Sheet

SHOWN = 80
MOST_TITLES = 5
OVER_NAMES = {"name", "names", "full name", "first name", "last name", "player", "players"}

KindOf = Callable[[str], str | None]


def rows_to_read(sheet: Sheet, layout: Layout, kind_of: KindOf) -> Iterator[Row | Skipped]:
    """Yield each row that the layout's headings hold for, and why any other row is skipped.

    `kind_of` tells what a heading stands over. A title, which is one cell above the headings, is
    part of them.
    """
    header = layout.headings(sheet)
    other_headings, titles = 0, set() if layout.header else titles_over_a_table(sheet)
    for row in sheet.rows:
        if row.number == layout.header:
            continue
        if row.number in layout.taken:
            yield row
        elif row.number < layout.header:
            if not is_a_title(row):
                yield Skipped(row.number, _("Above the headings"), line_of(row))
        elif row.number in titles:
            yield Skipped(row.number, _("A title"), line_of(row), harmless=True)
        elif row.cells == header.cells or _is_headings(row, layout, header, kind_of):
            other_headings = row.number if _differs(row, header, layout, kind_of) else 0
            why = _("Other headings") if other_headings else _("The headings again")
            yield Skipped(row.number, why, line_of(row) if other_headings else "", harmless=True)
        elif other_headings:
            why = _("It is under the other headings in row %(row)s") % {"row": other_headings}
            yield Skipped(row.number, why, line_of(row))
        else:
            yield row


def titles_over_the_headings(sheet: Sheet, layout: Layout) -> list[Skipped]:
    """Return the titles that `rows_to_read` passes over, for the preview to account for."""
    above = (row for row in sheet.rows if row.number < layout.header)
    return [
        Skipped(row.number, _("A title"), line_of(row), harmless=True)
        for row in above
        if is_a_title(row) and row.number not in layout.taken
    ]


def is_a_title(row: Row) -> bool:
    """Return whether a row above the headings has one cell, which is not someone's name."""
    filled = list(filter(None, row.cells))
    return len(filled) == 1 and not cells.is_a_persons_name(filled[0])


def titles_over_a_table(sheet: Sheet) -> set[int]:
    """Return the numbers of the short rows at the top of a table that has no headings."""
    rows = [list(filter(None, row.cells)) for row in sheet.rows[:ROWS_SAMPLED]]
    for count in range(min(MOST_TITLES, len(rows) - 2), 0, -1):
        least = min(map(len, rows[count:]))
        if all(_is_short(each, least) for each in rows[:count]):
            return {row.number for row in sheet.rows[:count]}
    return set()


def _is_short(filled: list[str], least: int) -> bool:
    """Return whether a row is far shorter than all the rows below, and is not a player's."""
    may_be_a_player = cells.is_written_as_a_name(filled[0]) if least < 3 else False
    is_a_player = may_be_a_player or any(cells.is_a_persons_name(e) or "@" in e for e in filled)
    return 2 * len(filled) <= least and not is_a_player


def line_of(row: Row) -> str:
    return ", ".join(filter(None, row.cells))[:SHOWN]


def _is_headings(row: Row, layout: Layout, header: Row, kind_of: KindOf) -> bool:
    """Return whether a row among the people is another row of headings."""
    filled = list(filter(None, row.cells))
    names = [at for at, kind in layout.columns.items() if kind in NAMES]
    over_names = OVER_NAMES | {header.cell(at).casefold() for at in names}
    if len(filled) < 2 or not any(cell.casefold() in over_names for cell in filled):
        return False
    known = [cell for cell in filled if kind_of(cell) or headings.is_another_heading(cell)]
    own = list(filter(None, map(row.cell, names)))
    if any("@" in cell for cell in filled) or any(cell not in known for cell in own):
        return False
    is_over_the_names = any(cell.casefold() in over_names for cell in own)
    return is_over_the_names or 2 * len(known) > len(filled)


def _differs(row: Row, header: Row, layout: Layout, kind_of: KindOf) -> bool:
    """Return whether further headings put something else in a column that is read."""
    for at, kind in layout.columns.items():
        is_reworded = kind in (*NAMES, ColumnKind.EMAIL) and kind_of(row.cell(at)) == kind
        is_the_same = headings.words_of(row.cell(at)) in ("", headings.words_of(header.cell(at)))
        if not (is_the_same or is_reworded):
            return True
    return False
