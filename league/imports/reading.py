"""Read a sheet into nights of cards."""

from collections import Counter
from collections.abc import Hashable, Sequence
from datetime import date
from itertools import islice, zip_longest

from django.utils.translation import gettext as _

from bookings.rosters.cells import is_a_persons_name
from bookings.rosters.guessing import SheetKind, read_layout
from bookings.rosters.layout import Layout
from bookings.rosters.roster import Skipped
from core.sheets.limits import MAX_COLUMNS, Unreadable
from core.sheets.reading import Row, Sheet, read_sheets
from league.imports import result_columns
from league.imports.layout import UNNAMED_FIGURES, kind_of
from league.imports.nights import Answers, Results, group_into_nights, split_off_unplayed
from league.imports.rows import Found, results_in

MAX_CARDS = 20_000


def results_sheets(content: bytes) -> list[Sheet]:
    """Read a file's sheets, each turned so that its names run down the side."""
    return list(map(names_down_the_side, read_sheets(content)))


def guess_sheet(sheets: Sequence[Sheet]) -> int:
    """Return the index of the first sheet that looks like results, or else 0."""
    return next((at for at, sheet in enumerate(sheets) if guess_layout(sheet).header), 0)


def nothing_found() -> str:
    """Return the message for a sheet that has no results."""
    return _(
        "No results were found. Looked for a column of names, and beside it either columns headed "
        "Date, Wins, Losses, Buncos or Points, or a column for each night, headed by its date."
    )


def read_results(sheet: Sheet, layout: Layout, answers: Answers, today: date) -> Results:
    found: list[Found] = []
    skipped: list[Skipped] = []
    for each in results_in(sheet, layout):
        if isinstance(each, Found):
            found.append(each)
        else:
            skipped.append(each)
        if len(found) + len(skipped) > MAX_CARDS:
            raise Unreadable(_("One import can have at most 20,000 results. Split the file."))
    found, unplayed = split_off_unplayed(found, layout.header, layout.taken)
    return group_into_nights(found, [*skipped, *unplayed], answers, today)


def guess_layout(sheet: Sheet) -> Layout:
    """Return the likeliest layout of a sheet of results."""
    return read_layout(sheet, RESULTS).layout


def names_down_the_side(sheet: Sheet) -> Sheet:
    """Return the sheet, transposed if it has names across the top and dates down the side."""
    rows = sheet.rows[:MAX_COLUMNS]
    top = next((row for row in rows if len(row.cells) > 1), Row(0, []))
    has_headings = any(map(kind_of, top.cells[1:])) and not any(map(is_a_persons_name, top.cells))
    if has_headings or guess_layout(sheet).header or len(sheet.rows) > len(rows):
        return sheet
    columns = zip_longest(*(row.cells for row in rows if len(row.cells) > 1), fillvalue="")
    turned = [Row(at, ["", *each[1:]] if at == 1 else each) for at, each in enumerate(columns, 1)]
    return other if guess_layout(other := Sheet(sheet.name, turned)).header else sheet


def _figures_in(sheet: Sheet, layout: Layout) -> Hashable:
    counts = Counter[tuple[str, str, str]]()
    for each in islice(results_in(sheet, layout), MAX_CARDS):
        if isinstance(each, Found):
            counts.update(
                {(each.who.name, each.when, kind): count for kind, count in each.figures.items()}
            )
    return frozenset(counts.items())


RESULTS = SheetKind(
    result_columns.guess_columns, result_columns.can_be_headings, _figures_in, UNNAMED_FIGURES
)
