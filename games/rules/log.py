"""Keeps the entries of a round that still count: adding one, undoing one, and the bell."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from games.rules.dice import Outcome
from games.rules.entries import (
    Bell,
    Confirm,
    Entry,
    NamedTally,
    Result,
    Roll,
    RollOff,
    Tally,
    Totals,
)
from games.rules.errors import RuleError, gettext_noop
from games.rules.round import Round


@dataclass(frozen=True, slots=True)
class Line:
    """Holds one entry with its table and its id. A bell has no table."""

    entry: Entry
    table: int | None = None
    id: str = ""


@dataclass(frozen=True, slots=True)
class Log:
    """Holds the lines that count in a round, and the round that they lead to.

    The bell is always a line of its own, so it keeps its place if the entry that rang it is undone.
    """

    start: Round
    lines: tuple[Line, ...]
    round: Round
    with_replaced: tuple[Line, ...]  # Also those that a result replaced, in case it is undone.

    @classmethod
    def of(cls, start: Round, lines: Iterable[Line] = ()) -> "Log":
        """Play lines that were accepted earlier. A result replaces its table's earlier lines."""
        lines = tuple(lines)
        results = {
            line.table: at for at, line in enumerate(lines) if isinstance(line.entry, Result)
        }
        counted = tuple(line for at, line in enumerate(lines) if at >= results.get(line.table, 0))
        round_ = start.enter_all((line.entry, line.table) for line in counted)
        return cls(start, counted, round_, lines)

    @property
    def bell(self) -> Line | None:
        """Return the bell's line, if the bell has rung."""
        return next((line for line in self.lines if isinstance(line.entry, Bell)), None)

    @property
    def rung_by_a_table(self) -> bool:
        """Return whether the bell has rung, and neither the host nor the timer rang it."""
        bell = self.bell
        return bell is not None and bell.entry == Bell(by_host=False)

    def acted_on_bell(self) -> list[Line]:
        """Return the confirmations, roll-offs and rolls that have come since the bell."""
        since = self.lines[self.lines.index(self.bell) + 1 :] if self.bell else ()
        return [line for line in since if isinstance(line.entry, Confirm | RollOff | Roll)]

    def reached_the_goal(self) -> bool:
        """Return whether a table has what rings the bell, or had until a result replaced it."""
        if any(table.rings for table in self.round.tables.values()):
            return True
        corrected = {line.table for line in self.lines if isinstance(line.entry, Result)}
        tables = {number: self.start.table(number) for number in corrected}
        for line in self.with_replaced:
            if line.table in tables and isinstance(line.entry, Roll | Tally | NamedTally | Totals):
                with suppress(RuleError):
                    tables[line.table] = tables[line.table].enter(line.entry)
                if tables[line.table].rings:
                    return True
        return False

    def at(self, table: int) -> list[Line]:
        """Return the lines that count at one table."""
        return [line for line in self.lines if line.table == table]

    def add(self, line: Line) -> "Log":
        """Count one more line. A second bell or confirmation leaves the log as it is."""
        if isinstance(line.entry, Result):
            return Log.of(self.start, (*self.with_replaced, line))
        if isinstance(line.entry, Bell) and self.round.bell_rung:
            return self
        if isinstance(line.entry, Confirm) and self.round.table(line.table).confirmed:
            return self
        round_ = self.round.enter(line.entry, line.table)
        rang = round_.bell_rung and not self.round.bell_rung and line.table
        added = (line, Line(Bell(by_host=False))) if rang else (line,)
        return Log(self.start, self.lines + added, round_, self.with_replaced + added)

    def undo(self, table: int, id: str, *, keep_bell: bool = False) -> "Log":
        """Stop counting one of a table's entries, and take back a bell that only it held."""
        line = self._undoable(table, id)
        if isinstance(line.entry, Result):
            return self._without_result(line)
        log = self._without(line)
        return log if keep_bell else log.releasing_bell(self, table)

    def releasing_bell(self, before: "Log", table: int) -> "Log":
        """Return the log without a table's bell, if a change at this table left nothing to hold it.

        A result that replaces the entries which rang only corrects them, so their bell stands.
        """
        if not self.rung_by_a_table or not before._holds_bell(table) or self._holds_bell(table):
            return self
        left_the_goal = before.round.table(table).rings and not self.round.table(table).decided
        if left_the_goal or not self.reached_the_goal():
            with suppress(RuleError):
                return self.without_bell()
        return self

    def overruling_bell(self) -> tuple["Log", list[Line]]:
        """Return the log with the host taking its bell back, and the entries that go with it.

        Each table keeps its entries up to the first that needs the bell, or would ring it again.
        """
        tables, stopped, gone = dict(self.start.tables), set(), []
        for line in self.lines:
            if line.table is None or isinstance(line.entry, Bell):
                continue
            try:
                tables[line.table] = tables[line.table].enter(line.entry)
            except RuleError:
                stopped.add(line.table)
            if line.table in stopped or tables[line.table].rings:
                gone.append(line)
        left_out = {*gone, self.bell}
        kept = (line for line in self.with_replaced if line not in left_out)
        return Log.of(self.start, kept), gone

    def without_bell(self) -> "Log":
        """Return the log with its bell taken back. Refuse if any table depends on the bell."""
        if self.bell and self._room_depends_on_bell():
            reason = gettext_noop(
                "A table is at the goal or has acted on the bell, so it must stand."
            )
            raise RuleError("bell_stands", reason)
        return self._without(self.bell) if self.bell else self

    def for_night_file(self) -> list[Line]:
        """Return the lines that go in a night file.

        It has no confirmations, and a bell only where no entry would ring it.
        """
        round_, lines = self.start, []
        for line in self.lines:
            already_rung = isinstance(line.entry, Bell) and round_.bell_rung
            if not already_rung and not isinstance(line.entry, Confirm):
                round_ = round_.enter(line.entry, line.table)
                lines.append(line)
        return lines

    def _undoable(self, table: int, id: str) -> Line:
        lines = self.at(table)
        at = next((at for at, line in enumerate(lines) if line.id == id), None)
        if at is None:
            reason = gettext_noop("That entry is not one that counts at this table in this round.")
            raise RuleError("nothing_to_undo", reason)
        line, later = lines[at], lines[at + 1 :]
        # Taking away tallied points leaves later tallies as they were. Any other entry gave the
        # later ones their meaning: whose turn it was, when the goal was reached, or the tie.
        adds_points = (
            isinstance(line.entry, Tally | NamedTally)
            and self.start.table(table).outcome_of(line.entry) is not Outcome.WIPEOUT
        )
        only_tallies = all(isinstance(each.entry, Tally | NamedTally) for each in later)
        if later and not (adds_points and only_tallies):
            raise RuleError("undo_in_order", gettext_noop("Undo this table's later entries first."))
        return line

    def _without(self, gone: Line) -> "Log":
        return Log.of(self.start, (line for line in self.with_replaced if line is not gone))

    def _without_result(self, result: Line) -> "Log":
        """Return the log without a result, so that the entries which it replaced count again.

        Refuse if the bell has moved since they last counted.
        """
        with suppress(RuleError):
            log = self._without(result)
            if log._bell_is_in_place():
                return log
        reason = gettext_noop("The bell has changed since this result. Give a new result instead.")
        raise RuleError("bell_moved", reason)

    def _bell_is_in_place(self) -> bool:
        """Return whether no entry rings earlier than the one just before the bell's own line."""
        end = max(self.lines.index(self.bell) - 1, 0) if self.bell else None
        return not Log.of(self.start, self.lines[:end]).round.bell_rung

    def _holds_bell(self, table: int) -> bool:
        acted = any(line.table == table for line in self.acted_on_bell())
        return acted or self.round.table(table).rings

    def _room_depends_on_bell(self) -> bool:
        at_goal = any(table.rings for table in self.round.tables.values())
        return at_goal or bool(self.acted_on_bell())
