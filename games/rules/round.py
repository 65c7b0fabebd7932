"""Follows all the tables of a round, and the bell that they share."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from games.rules.entries import NONE_EACH, Bell, Entry, TableEntry
from games.rules.errors import RuleError, gettext_noop
from games.rules.house import HouseRules
from games.rules.table import Table


@dataclass(frozen=True, slots=True)
class Bunco:
    """Names the seats that one entry gave a bunco to. Totals and results can name several."""

    table: int
    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Feat:
    """Names the seats that one entry gave a kind of roll to: a triple's kind, or a named roll."""

    table: int
    seats: Mapping[str, tuple[int, ...]]


@dataclass(frozen=True, slots=True)
class Round:
    """Holds the state of a round's tables, its bell, and its carded rolls in the order entered."""

    rules: HouseRules
    target: int
    tables: Mapping[int, Table]
    bell_rung: bool = False
    buncos: tuple[Bunco, ...] = ()
    feats: tuple[Feat, ...] = ()

    @classmethod
    def begin(cls, rules: HouseRules, number: int, tables: Iterable[int]) -> "Round":
        """Return round `number` at these tables, before any entry.

        Tables affect each other only through the bell, so any of them can be followed alone.
        """
        target = rules.target(number)
        return cls(rules, target, {table: Table(rules, target, table) for table in tables})

    def table(self, number: int | None) -> Table:
        if number is None or number not in self.tables:
            reason = gettext_noop("There is no table %(number)s in this round.")
            raise RuleError("no_such_table", reason, number=number)
        return self.tables[number]

    def enter(self, entry: Entry, table: int | None = None) -> "Round":
        """Return the round after one entry at a table. The bell needs no table."""
        return self.enter_all([(entry, table)])

    def enter_all(self, entries: Iterable[tuple[Entry, int | None]]) -> "Round":
        """Return the round after several entries, each given with its table.

        The room is copied once, however many there are.
        """
        tables, buncos, rung = dict(self.tables), list(self.buncos), self.bell_rung
        feats = list(self.feats)
        for entry, number in entries:
            rings = True
            if not isinstance(entry, Bell):
                before = tables[self.table(number).number]
                after = tables[before.number] = _entered(before, entry)
                rings = after.rings
                if gained := _seats_that_gained(before, after):
                    feats.append(Feat(after.number, gained))
                    buncos += [Bunco(after.number, gained["buncos"])] if "buncos" in gained else []
            if rings and not rung:
                tables, rung = {at: table.hear_bell() for at, table in tables.items()}, True
        return replace(
            self, tables=tables, buncos=tuple(buncos), feats=tuple(feats), bell_rung=rung
        )

    def ring(self) -> "Round":
        """Return the round with its bell rung."""
        return self if self.bell_rung else self.enter(Bell())

    def winners(self) -> list[int]:
        """Return each table's winning team, or raise an error naming the first with none."""
        return [table.final_winner() for table in self.tables.values()]


def _entered(table: Table, entry: TableEntry) -> Table:
    try:
        return table.enter(entry)
    except RuleError as error:
        error.at(table=table.number)
        raise


def _seats_that_gained(before: Table, after: Table) -> dict[str, tuple[int, ...]]:
    had, has = before.counts, after.counts
    return {
        kind: tuple(at + 1 for at, count in enumerate(counts) if count > old[at])
        for kind, counts in has.items()
        if counts != (old := had.get(kind, NONE_EACH))
    }
