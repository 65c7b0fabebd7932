"""Read a file, or pasted text, as a roster."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from bookings.rosters import cells
from bookings.rosters.layout import Layout, guess_layout
from bookings.rosters.lists import read_list
from bookings.rosters.roster import Roster
from bookings.rosters.tables import read_table
from core.sheets.limits import Unreadable
from core.sheets.reading import Sheet, read_sheets


def read_roster(content: bytes) -> Roster:
    """Read a file by guessing its sheet and layout. Raise `Unreadable` if it has no names."""
    sheets = read_sheets(content)
    sheet = sheets[guess_sheet(sheets)]
    layout = guess_layout(sheet)
    roster = roster_of(sheet, layout)
    if not has_names(roster, layout):
        raise Unreadable(no_names())
    return roster


def read_pasted(text: str, *, names_needed: bool = True) -> Roster:
    sheet = read_sheets(text.encode(errors="replace"))[0]
    return roster_of(sheet, guess_layout(sheet), names_needed=names_needed)


def roster_of(sheet: Sheet, layout: Layout, *, names_needed: bool = True) -> Roster:
    is_a_table = layout.columns or len(layout.headings(sheet).cells) > 1
    found = (
        read_table(sheet, layout)
        if is_a_table
        else read_list(layout.body(sheet), typed=sheet.typed, headed=layout.header > 0)
    )
    return Roster.of(found, names_needed=names_needed, repeats_are_seats=layout.repeats_are_seats)


def guess_sheet(sheets: Sequence[Sheet]) -> int:
    """Return the index of the first sheet with names under headings, or else with any names."""
    lists = []
    for at, sheet in enumerate(sheets if len(sheets) > 1 else []):
        layout = guess_layout(sheet)
        if has_names(roster_of(sheet, layout), layout):
            if layout.header:
                return at
            lists.append(at)
    return lists[0] if lists else 0


def has_names(roster: Roster, layout: Layout) -> bool:
    """Return whether what was read looks like a list of people.

    With no heading to go by, most lines must look like names, or any text would be a list.
    """
    unread = [each for each in roster.skipped if each.why in (_("No name"), _("Not a name"))]
    if layout.header or layout.columns:
        return bool(roster.entries) or len(unread) < len(roster.skipped)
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
