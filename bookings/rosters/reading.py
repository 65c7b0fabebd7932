"""Read a file, or pasted text, as a roster."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from bookings.rosters import cells, guest_columns, headings
from bookings.rosters.guessing import NO_CHOICES, Reading, SheetKind, read_layout
from bookings.rosters.headings import ANSWER, NAMES, ColumnKind
from bookings.rosters.layout import Choices, Layout
from bookings.rosters.lists import read_list
from bookings.rosters.other_rows import rows_to_read
from bookings.rosters.parameters import sheet_named
from bookings.rosters.roster import Roster, Skipped, why_unusable
from bookings.rosters.tables import read_table
from core.sheets.limits import Unreadable
from core.sheets.reading import Sheet, read_sheets


def read_roster(content: bytes, choices: Choices = NO_CHOICES, sheet: str = "") -> Roster:
    """Read a file as chosen, and otherwise as guessed. `sheet` is a sheet's name or number.

    Raise `Unreadable` if it has no names, and `Invalid` if it could be read in two ways.
    """
    sheets = read_sheets(content)
    return checked_roster(read_guest_list(sheets[find_sheet(sheets, sheet)], choices))


def read_pasted(text: str, *, names_needed: bool = True) -> Roster:
    """Read pasted text. Raise `Unreadable` if it could be read in two ways."""
    reading = read_guest_list(read_sheets(text.encode(errors="replace"))[0])
    if reading.question:
        reason = _("%(cause)s Paste only one name on each line, with her email if you have it.")
        raise Unreadable(reason % {"cause": reading.question.cause})
    return roster_of(reading.sheet, reading.layout, names_needed=names_needed)


def read_guest_list(
    sheet: Sheet, choices: Choices = NO_CHOICES, questions: Sequence[str] = ()
) -> Reading:
    """Return how to read a guest list. A column headed with one of the `questions` answers it."""
    reading = read_layout(sheet, GUEST_LIST, choices)
    layout, asked = reading.layout, {headings.words_of(each): ANSWER + each for each in questions}
    answers = {
        at: kind
        for at, heading in enumerate(layout.headings(sheet).cells)
        if (kind := asked.get(headings.words_of(heading))) and kind not in layout.columns.values()
        if at not in layout.columns and at not in choices.columns
    }
    return replace(reading, layout=replace(layout, columns={**layout.columns, **answers}))


def kinds_of_column(questions: Sequence[str] = ()) -> list[tuple[str, Any]]:
    """Return each thing that a guest list's column can hold, with its label."""
    label = _("Answer to “%(question)s”")
    return [
        *ColumnKind.choices,
        *((ANSWER + each, label % {"question": each}) for each in questions),
    ]


def checked_roster(reading: Reading) -> Roster:
    """Return a reading's roster. Refuse if it has a question open, or no names."""
    reading.check_answered()
    roster = roster_as_chosen(reading)
    if not has_names(roster, reading.layout):
        raise Unreadable(no_names())
    return roster


def roster_as_chosen(reading: Reading) -> Roster:
    """Return a reading's roster, with what staff have said about everyone's payment.

    Their word does not hold for a row that says she has not paid, since it is remembered for later
    lists, whose new rows they have not seen.
    """
    roster, all_paid = roster_of(reading.sheet, reading.layout), reading.choices.everyone_has_paid
    if all_paid is None:
        return roster
    entries = [
        replace(
            each,
            has_paid=each.has_paid or (all_paid and not each.owes),
            gives=each.gives | {ColumnKind.PAID},
        )
        for each in roster.entries
    ]
    return replace(roster, entries=entries)


def guess_layout(sheet: Sheet) -> Layout:
    """Return the likeliest layout of a guest list."""
    return read_layout(sheet, GUEST_LIST).layout


def roster_of(sheet: Sheet, layout: Layout, *, names_needed: bool = True) -> Roster:
    if layout.columns or len(layout.headings(sheet).cells) > 1:
        found = list(read_table(sheet, layout))
    else:
        above = Sheet(sheet.name, [row for row in sheet.rows if row.number < layout.header])
        rows = rows_to_read(above, layout, headings.column_kind)
        found = [each for each in rows if isinstance(each, Skipped)]
        body, is_headed = layout.body(sheet), layout.header > 0
        found += read_list(body, typed=sheet.typed, headed=is_headed, taken=layout.taken)
    roster = Roster.of(
        found,
        names_needed=names_needed,
        repeats_are_seats=layout.repeats_are_seats,
        taken=layout.taken,
    )
    return replace(roster, skipped=[_with_its_cell(each, layout) for each in roster.skipped])


def _with_its_cell(skipped: Skipped, layout: Layout) -> Skipped:
    """Point a row that cannot be booked at its name, unless another cell is at fault."""
    if skipped.column is not None or not (skipped.would_be and why_unusable(skipped.would_be)):
        return skipped
    columns = (at for kind in NAMES for at in layout.holding(kind))
    return replace(skipped, column=next(columns, 0))


def _people_in(sheet: Sheet, layout: Layout) -> Hashable:
    entries = roster_of(sheet, layout).entries
    return tuple((each.identity, each.seats) for each in entries)


GUEST_LIST = SheetKind(
    guest_columns.guess_columns,
    guest_columns.can_be_headings,
    _people_in,
    plural=(
        *(ColumnKind.STATUS, ColumnKind.CANCELLED, ColumnKind.ITEM),
        *(ColumnKind.GUESTS, ColumnKind.ANOTHER, ColumnKind.SURNAME),
    ),
)


def find_sheet(sheets: Sequence[Sheet], asked: str) -> int:
    """Return the index of the sheet with this name or number, or of the guessed one if it is ""."""
    return sheet_named(sheets, asked) if asked else guess_sheet(sheets)


def guess_sheet(sheets: Sequence[Sheet]) -> int:
    """Return the index of the first sheet with names under headings, or else with any names.

    A sheet that is called "Waitlist" or the like is passed over.
    """
    lists = []
    for at, sheet in enumerate(sheets if len(sheets) > 1 else []):
        layout = guess_layout(sheet)
        if has_names(roster_of(sheet, layout), layout) and not cells.says_not_coming(sheet.name):
            if layout.header:
                return at
            lists.append(at)
    return lists[0] if lists else 0


def has_names(roster: Roster, layout: Layout) -> bool:
    """Return whether what was read looks like a list of people.

    With no heading to go by, most lines must look like names, or any text would be a list.
    """
    unread = [each for each in roster.skipped if each.why in (_("No name"), _("Not a name"))]
    if layout.header:
        under = [each for each in roster.skipped if each.row > layout.header and not each.harmless]
        return bool(roster.entries) or 2 * len(unread) < len(under)
    likely = [
        each for each in roster.entries if each.email or cells.is_written_as_a_name(each.name)
    ]
    short = [each for each in roster.entries if len(each.name.split()) <= 3]
    names = max(len(likely), len(short) if len(short) > 1 else 0)
    return names > 0 and 2 * names > len(unread) + len(roster.entries) - any(
        each.email for each in likely
    )


def no_names() -> str:
    """Return the message for a file in which no names were found."""
    return _(
        "No names were found. Looked for a column headed Name, or First name and Last name, "
        "and for a list with one name on each line."
    )
