"""All the tables of a round, and the bell that they share."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from games.rules.entries import Bell, Entry
from games.rules.errors import RuleError, gettext_noop
from games.rules.house import HouseRules
from games.rules.table import Table


@dataclass(frozen=True, slots=True)
class Bunco:
    """The seats that one entry gave a bunco to. Totals and results can name several."""

    table: int
    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Round:
    rules: HouseRules
    target: int
    tables: Mapping[int, Table]
    bell_rung: bool = False
    buncos: tuple[Bunco, ...] = ()

    @classmethod
    def begin(cls, rules: HouseRules, number: int, tables: Iterable[int]) -> "Round":
        """Tables affect each other only through the bell, so any of them can be followed alone."""
        target = rules.target(number)
        return cls(rules, target, {table: Table(rules, target, table) for table in tables})

    def table(self, number: int | None) -> Table:
        if number is None or number not in self.tables:
            reason = gettext_noop("There is no table %(number)s in this round.")
            raise RuleError("no_such_table", reason, number=number)
        return self.tables[number]

    def enter(self, entry: Entry, table: int | None = None) -> "Round":
        if isinstance(entry, Bell):
            return self.ring()
        before = self.table(table)
        try:
            after = before.enter(entry)
        except RuleError as error:
            error.at(table=table)
            raise
        buncos = self.buncos
        if after.buncos != before.buncos:
            counts = enumerate(zip(before.buncos, after.buncos, strict=True), 1)
            seats = tuple(seat for seat, (had, has) in counts if has > had)
            buncos = (*buncos, Bunco(after.number, seats))
        round_ = replace(self, tables={**self.tables, after.number: after}, buncos=buncos)
        return round_.ring() if after.rings else round_

    def ring(self) -> "Round":
        if self.bell_rung:
            return self
        tables = {number: table.hear_bell() for number, table in self.tables.items()}
        return replace(self, tables=tables, bell_rung=True)

    def winners(self) -> list[int]:
        """Each table's winning team, or an error that names the first table with none."""
        return [table.final_winner() for table in self.tables.values()]
