"""Lists where everyone sits in a round, for the host to read aloud."""

from typing import NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.nights.display.moves import places_before
from games.nights.storage.room import Room, TableInPlay
from games.rules.seating import TEAMS, seats_of


class Call(NamedTuple):
    """Holds what to say for one table: each pair of partners, and who need not get up."""

    table: int
    pairs: list[str]
    staying: str


def read_out(room: Room) -> list[Call]:
    """Return a call for each table of the room."""
    was_at = {name: table for name, (table, _seat) in places_before(room.round).items()}
    return [
        Call(table.row.number, [_pair(table, team) for team in TEAMS], _staying(table, was_at))
        for table in room.tables
    ]


def _pair(table: TableInPlay, team: int) -> str:
    seats = sorted(seats_of(team), key=lambda seat: table.chairs[seat - 1] is None)
    one, other = (table.name(seat) if table.chairs[seat - 1] else _("a ghost") for seat in seats)
    return _("%(one)s with %(other)s") % {"one": one, "other": other}


def _staying(table: TableInPlay, was_at: dict[str, int | None]) -> str:
    seated = [chair for chair in table.chairs if chair]
    names = [table.room.name(each) for each in seated if was_at.get(each.name) == table.row.number]
    if not names:
        return ""
    if len(names) == len(seated):
        return _("Everyone stays.")
    text = ngettext("%(names)s stays.", "%(names)s stay.", len(names))
    return text % {"names": get_text_list(list(names), _("and"))}
