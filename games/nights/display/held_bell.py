"""Words what holds a bell after the entry that rang it has been undone."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.nights.storage.entries import load_log, load_log_at
from games.nights.storage.room import Room, TableInPlay
from games.rules.entries import Confirm, Roll, RollOff
from games.rules.house import Ringer
from games.rules.log import Line, Log
from games.rules.seating import HEAD_TABLE
from games.rules.table import Way

TABLES_NAMED = 8


def lines_holding_bell(log: Log) -> list[Line]:
    """Return the lines that hold a table's bell, if no table has reached the goal."""
    return log.acted_on_bell() if log.rung_by_a_table and not log.reached_the_goal() else []


def held_in_room(room: Room) -> str:
    """Return what holds the bell, for the console and the big screen, or "".

    It reads entries only if a table rang the bell and none is at the goal.
    """
    if not room.log.rung_by_a_table or any(table.state.rings for table in room.tables):
        return ""
    rules = room.house.rules
    corrected = [
        table.row
        for table in room.tables
        if table.state.way is Way.RESULT and rules.can_ring(table.row.number)
    ]
    if corrected and load_log_at(room.round, rules, corrected).reached_the_goal():
        return ""
    return _worded(lines_holding_bell(load_log(room.round, rules)))


def held_at_table(table: TableInPlay) -> str:
    """Return what holds the bell, for the pad of a table that can ring it, or "".

    Where any table can ring, being short of the goal after the bell is normal, and must cost no
    query. There it answers only if the whole room's log is at hand, as it is after the undo.
    """
    room, state = table.room, table.state
    may_have_rung = state.rules.can_ring(state.number) and state.way is not Way.RESULT
    is_asked = table.row.pk and (state.number == HEAD_TABLE or len(room.rows) == 1)
    if not (state.bell and may_have_rung and is_asked) or state.rings:
        return ""
    if not room.log.rung_by_a_table:
        return ""
    if len(room.log.round.tables) == room.round.table_count:
        return _worded(lines_holding_bell(room.log))
    if state.rules.bell is Ringer.HEAD and not state.rules.bunco_rings:
        return _worded(lines_holding_bell(load_log(room.round, state.rules)))
    return ""


def listed(lines: Iterable[Line]) -> str:
    """Return the numbers of these lines' tables, or the first few of them."""
    numbers = sorted({line.table for line in lines if line.table})
    return ", ".join(map(str, numbers[:TABLES_NAMED])) + ("…" if numbers[TABLES_NAMED:] else "")


def _worded(holding: list[Line]) -> str:
    if not holding:
        return ""
    sentences = [_("The score that rang the bell was undone, but the bell stands.")]
    for kind in (Confirm, RollOff, Roll):
        if lines := [line for line in holding if isinstance(line.entry, kind)]:
            count = len({line.table for line in lines})
            sentences.append(_what_tables_did(kind, count) % {"numbers": listed(lines)})
    return " ".join([*sentences, _("The bell goes if that is undone, or the host takes it back.")])


def _what_tables_did(kind: type, count: int) -> str:
    if kind is Confirm:
        return ngettext(
            "Table %(numbers)s has confirmed.", "Tables %(numbers)s have confirmed.", count
        )
    if kind is RollOff:
        return ngettext(
            "Table %(numbers)s has rolled off a tie.",
            "Tables %(numbers)s have rolled off ties.",
            count,
        )
    return ngettext(
        "Table %(numbers)s has rolled since the bell.",
        "Tables %(numbers)s have rolled since the bell.",
        count,
    )
