"""Writes what was last heard from a table."""

from django.utils import timezone

from core.compiled import update
from games.nights.storage.room import TableInPlay


def save_table(table: TableInPlay) -> None:
    """Save the table's row under a new version. The table must be locked."""
    row = table.row
    if not table.heard_this_round:
        row.keeper = row.keeper_seat = None
    row.heard_in, row.heard_at, row.done = table.room.round.pk, timezone.now(), table.state.is_done
    row.version += 1
    update(row, "keeper", "keeper_seat", "heard_in", "heard_at", "done", "version")
