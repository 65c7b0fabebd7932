"""Loads the round in play from its tables' summaries, for pages that show the whole room."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from games.nights.house import House
from games.nights.models import Night, Table
from games.nights.storage.entries import load_log_at
from games.nights.storage.room import Room, TableInPlay, chairs_at, tables_in_use
from games.nights.storage.tables import read_summary
from games.rules.table import Table as TableState

TABLES_WITH_LATEST_BUNCOS = 4  # More than one, as the very latest may be a ghost's, or undone.


@dataclass(frozen=True)
class SummarizedTable(TableInPlay):
    """A table with its state and its mark, but no lines."""

    @property
    def mark(self) -> str:
        return self.row.mark if self.heard_this_round else "0"


class Overview(Room):
    """The round in play, with no entry read. Its `log` holds nothing but the bell."""

    @classmethod
    def of(cls, night: Night, *, full_names: bool = False) -> "Overview":
        house, round_ = House.stored(night.rules), night.round
        rows = tables_in_use(night.pk, round_.table_count)
        return cls(night, round_, house, load_log_at(round_, house.rules, []), rows, full_names)

    @cached_property
    def tables(self) -> list[TableInPlay]:
        """Every table, with no chairs. Pass those that are shown through `with_chairs`."""
        states = {row.number: self._state_of(row) for row in self.rows}
        outdated = [number for number, state in states.items() if state is None]
        replayed = self._replay(outdated) if outdated else {}
        return [
            SummarizedTable(self, row, state, [], []) if state else replayed[row.number]
            for row, state in zip(self.rows, states.values(), strict=True)
        ]

    def with_chairs(self, tables: Sequence[TableInPlay]) -> list[TableInPlay]:
        """Return these tables with their players."""
        chairs = chairs_at(self.round, [table.row.number for table in tables])
        return [replace(table, room=self, chairs=chairs[table.row.number]) for table in tables]

    def latest_buncos(self) -> Room:
        """Return the few tables that had the latest buncos, in full, to see who has the prop."""
        had_one = [table.row for table in self.tables if any(table.state.buncos)]
        had_one.sort(key=lambda row: row.bunco_at or row.heard_at or self.round.opened_at)
        return Room.load_tables(
            self.night, [e.number for e in had_one[-TABLES_WITH_LATEST_BUNCOS:]]
        )

    def _state_of(self, row: Table) -> TableState | None:
        """Return a table's state, or None if it has no summary that still holds."""
        rules, bell = self.house.rules, self.bell
        if row.heard_in != self.round.pk:
            state = TableState(rules, self.target, row.number)
        elif row.summary:
            state = read_summary(row.summary, rules, self.target, row.number)
        else:  # It was last heard from before an upgrade.
            return None
        if state.bell and not bell:  # The bell has been taken back since.
            return None
        return state.hear_bell() if bell else state

    def _replay(self, numbers: Sequence[int]) -> dict[int, TableInPlay]:
        return {each.row.number: each for each in Room.load_tables(self.night, numbers).tables}
