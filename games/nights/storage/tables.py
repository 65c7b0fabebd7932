"""Writes what was last heard from a table, with a summary that spares readers the replay."""

import json
from functools import lru_cache
from typing import Any

from django.utils import timezone

from core.compiled import update
from games.nights.models import Table
from games.nights.storage.room import TableInPlay
from games.rules.entries import named_counts
from games.rules.house import HouseRules
from games.rules.table import Table as TableState
from games.rules.table import Way

SAVED_FIELDS = (
    *("keeper", "keeper_seat", "relieved", "heard_in", "heard_at", "done", "version"),
    *("summary", "mark", "bunco_at"),
)
NOT_IN_A_SUMMARY = ("rules", "target", "number")  # The round and the row have these.


def save_table(table: TableInPlay) -> None:
    """Save the table's row under a new version. The table must be locked."""
    row, state, now = table.row, table.state, timezone.now()
    if not table.heard_this_round:
        start_round_at(row)
    had = sum(read_summary(row.summary, state.rules).buncos) if row.summary else 0
    if sum(state.buncos) > had or not row.bunco_at:
        row.bunco_at = now
    if not any(state.buncos):
        row.bunco_at = None
    values = {name: each for name, each in state._asdict().items() if name not in NOT_IN_A_SUMMARY}
    row.summary, row.mark = json.dumps(values, separators=(",", ":")), table.mark
    row.heard_in, row.heard_at, row.done = table.room.round.pk, now, state.is_done
    row.version += 1
    update(row, *SAVED_FIELDS)


def start_round_at(row: Table) -> None:
    """Clear, without saving, what a table's row holds about an earlier round."""
    row.keeper = row.keeper_seat = row.bunco_at = None
    row.summary, row.relieved = "", []


def read_summary(summary: str, rules: HouseRules, target: int = 0, number: int = 0) -> TableState:
    """Return the state that a summary holds."""
    return TableState(rules, target, number, **_fields_in(summary))


@lru_cache(maxsize=2048)
def _fields_in(summary: str) -> dict[str, Any]:
    fields: dict[str, Any] = {
        name: tuple(each) if isinstance(each, list) else each
        for name, each in json.loads(summary).items()
    }
    named = named_counts(dict(fields.get("named", ())))
    return {**fields, "named": named, "way": fields["way"] and Way(fields["way"])}
