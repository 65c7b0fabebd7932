"""Tracks which phone keeps a table's score in a round, and which phones were relieved.

A take-over relieves every other phone, even one that the site has not heard from, since that is
just the phone that may be holding taps. So `Table.relieved` lists the round's take-overs.
"""

from games.nights.models import Table
from games.nights.play.taps import TableCommand, Tap
from games.nights.storage.tables import start_round_at

TAKE_OVERS_REMEMBERED = 50


def is_relieved(table: Table, tap: Tap) -> bool:
    """Return whether the round's latest take-over came from a phone other than this tap's."""
    take_overs = _take_overs(table)
    return bool(tap.phone and take_overs and take_overs[-1]["phone"] != str(tap.phone))


def repeats_a_take_over(table: Table, tap: Tap) -> bool:
    """Return whether this tap is a take-over that has already been made in this round."""
    return any(each["id"] == str(tap.id) for each in _take_overs(table))


def note_keeper(table: Table, tap: Tap) -> None:
    """Make the tap's phone the scorekeeper, unless it is relieved. This does not save the table."""
    if tap.phone is None:
        return
    if table.heard_in != table.night.current_id:
        start_round_at(table)
        table.heard_in = table.night.current_id
    if tap.action is TableCommand.TAKE_OVER:
        take_over = {"id": str(tap.id), "phone": str(tap.phone)}
        table.relieved = [*table.relieved, take_over][-TAKE_OVERS_REMEMBERED:]
    if not is_relieved(table, tap):
        table.keeper, table.keeper_seat = tap.phone, tap.phone_seat


def _take_overs(table: Table) -> list[dict[str, str]]:
    return table.relieved if table.heard_in == table.night.current_id else []
