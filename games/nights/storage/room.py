"""Loads a round for showing, with every table or only one."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from core.compiled import compiled
from games.nights.house import House
from games.nights.models import Entrant, Night, Round, Seat, Table
from games.nights.storage.entries import ON_SCREEN, load_log, load_log_at
from games.rules import table as rules_table
from games.rules.entries import Roll, RollOff
from games.rules.log import Line, Log
from games.rules.movement.rotation import destinations
from games.rules.seating import SEATS, TEAMS, across, seats_of

SEAT_COLUMNS = (
    "table",
    "number",
    "entrant__name",
    "entrant__public_name",
    "entrant__distinct_name",
)


class Chair(NamedTuple):
    """Holds as much of an entrant as a table shows."""

    name: str
    public_name: str
    distinct_name: str = ""

    @property
    def shown_name(self) -> str:
        return self.distinct_name or self.public_name


@compiled
def tables_in_use(night_id: UUID, count: int) -> QuerySet[Table]:
    return Table.objects.filter(night=night_id, number__lte=count).order_by("number")


@compiled
def _seats(round_id: UUID, first: int, last: int) -> QuerySet[Seat, tuple[Any, ...]]:
    seats = Seat.objects.filter(round=round_id, table__gte=first, table__lte=last)
    return seats.values_list(*SEAT_COLUMNS)


def chairs_at(round_: Round, tables: Collection[int]) -> dict[int, list[Chair | None]]:
    """Return who has each seat of these tables, by their numbers. None is a ghost."""
    seats: Iterable[tuple[Any, ...]] = []
    if tables and max(tables) - min(tables) < len(tables):  # They are all in a row.
        seats = _seats(round_.pk, min(tables), max(tables))
    elif tables:
        seats = round_.seats.filter(table__in=tables).values_list(*SEAT_COLUMNS)
    chairs = {(table, seat): Chair(*names) for table, seat, *names in seats}
    return {at: [chairs.get((at, seat)) for seat in range(1, SEATS + 1)] for at in tables}


@dataclass
class Room:
    """Holds one round of a night with its log, and all of its tables or only one."""

    night: Night
    round: Round
    house: House
    log: Log
    rows: list[Table]
    full_names: bool = False  # For staff. Everyone else sees "Maria G.".
    known_chairs: dict[int, list[Chair | None]] | None = None  # By table, if they need no reading.

    @classmethod
    def load(
        cls,
        night: Night,
        only: Table | None = None,
        *,
        round_: Round | None = None,
        full_names: bool = False,
    ) -> "Room":
        """Load the current round, or `round_`, with every table or `only` one.

        Versions are read before entries, so a state is never older than its version says.
        """
        house, round_ = House.stored(night.rules), round_ or night.round
        rows = [only] if only else tables_in_use(night.pk, round_.table_count)
        return cls(night, round_, house, load_log(round_, house.rules, only), rows, full_names)

    @classmethod
    def load_tables(cls, night: Night, numbers: Collection[int]) -> "Room":
        """Load the current round with only these tables."""
        house, rows = House.stored(night.rules), night.tables.filter(number__in=numbers)
        ordered = list(rows.order_by("number"))
        return cls(
            night, night.round, house, load_log_at(night.round, house.rules, ordered), ordered
        )

    @cached_property
    def tables(self) -> list["TableInPlay"]:
        chairs = self.known_chairs or chairs_at(self.round, [row.number for row in self.rows])
        lines = defaultdict(list)
        for line in self.log.lines:
            lines[line.table].append(line)
        return [
            TableInPlay(
                self,
                row,
                self.log.round.table(row.number),
                chairs[row.number],
                lines[row.number],
            )
            for row in self.rows
        ]

    @cached_property
    def sitting_out(self) -> list[str]:
        """Return the sorted names of those who sit this round out."""
        seats = self.round.seats.filter(table=None).select_related("entrant")
        return sorted(self.name(seat.entrant) for seat in seats)

    @cached_property
    def may_reshuffle(self) -> bool:
        """Return whether sit-outs, pins, arrivals or leavers could overrule the rotation."""
        placed = Q(pk__in=self.round.seats.exclude(table=None).values("entrant"))
        unusual = Q(pinned_to__isnull=False, playing=True) | (Q(playing=True) ^ placed)
        may_drop_a_table = self.night.full_tables_by > self.round.number
        return may_drop_a_table or self.night.entrants.filter(unusual).exists()

    @property
    def bell(self) -> bool:
        """Return whether the bell that ends the round has rung."""
        return self.log.round.bell_rung

    @property
    def started(self) -> bool:
        """Return whether the starting bell has rung."""
        return self.round.started_at is not None

    @property
    def target(self) -> int:
        return self.log.round.target

    @property
    def is_last_round(self) -> bool:
        return self.round.number >= self.house.rules.rounds

    def name(self, entrant: Entrant | Chair | None) -> str:
        """Return a player's name as this room's pages show it, or "Ghost"."""
        if entrant is None:
            return _("Ghost")
        return entrant.name if self.full_names else entrant.shown_name

    def api_name(self, entrant: Entrant | Chair | None) -> str:
        """Return her name as the API gives it, which follows no nickname and no namesake."""
        if entrant is None or self.full_names:
            return self.name(entrant)
        return entrant.public_name


@dataclass(frozen=True)
class Team:
    """Describes one of a table's two teams, as pages show it."""

    number: int
    names: list[str]
    label: str
    score: int
    won: bool
    to: int | None  # Its next table, if that is certain.


@dataclass(frozen=True)
class TableInPlay:
    """Holds one table in one round: its row, its state by the rules, its players and entries."""

    room: Room
    row: Table
    state: rules_table.Table
    chairs: list[Chair | None]
    lines: list[Line]
    described: dict[str, Any] = field(default_factory=dict)  # Kept by `pad_state`.

    @property
    def in_use(self) -> bool:
        """Return whether anyone is seated at this table in this round."""
        return self.row.number <= self.room.round.table_count

    @property
    def is_the_only_one(self) -> bool:
        """Return whether this table is in play in this round, and no other is."""
        return self.in_use and self.room.round.table_count == 1

    @property
    def heard_this_round(self) -> bool:
        """Return whether the table's row was last saved in this round."""
        return self.row.heard_in == self.room.round.pk

    @property
    def has_entries(self) -> bool:
        """Return whether any entry counts. A table's first one fixes its way of scoring."""
        return self.state.way is not None

    @property
    def mark(self) -> str:
        """Return a text that changes with each entry.

        A host's form sends it back, to say what she was looking at.
        """
        return f"{len(self.lines)}/{self.lines[-1].id}" if self.lines else "0"

    @property
    def stage(self) -> str:
        """Return the round, phase and winner in one text, as `stageOf` in `room.js` writes it."""
        return f"{self.room.round.pk} {self.state.phase} {self.state.winner or 0}"

    @property
    def bound_for(self) -> tuple[int, int] | None:
        """Return where the rotation sends each team, if the table is done and a round follows."""
        state, room = self.state, self.room
        if not state.is_done or room.is_last_round:
            return None
        return destinations(
            state.rules,
            room.round.number,
            state.number,
            room.round.table_count,
            state.final_winner(),
        )

    def rolled_on_screen(self) -> set[str]:
        """Return the ids of the entries rolled on screen, which only the host can undo."""
        if self.row.pk is None or not any(
            isinstance(line.entry, Roll | RollOff) for line in self.lines
        ):
            return set()
        rolled = self.room.round.entries.filter(table=self.row, data__has_key=ON_SCREEN)
        return set(map(str, rolled.values_list("uid", flat=True)))

    def name(self, seat: int) -> str:
        return self.room.name(self.chairs[seat - 1])

    def rolls_for(self, seat: int) -> str:
        """Return the name of whoever rolls this seat's dice. A ghost's partner rolls for it."""
        return self.name(seat if self.chairs[seat - 1] else across(seat))

    def team(self, number: int) -> Team:
        return self.teams[number - 1]

    @cached_property
    def teams(self) -> list[Team]:
        return [self._team(number) for number in TEAMS]

    def _team(self, number: int) -> Team:
        one, other = (self.name(seat) for seat in seats_of(number))
        label = _("%(one)s & %(other)s") % {"one": one, "other": other}
        score = self.state.score[number - 1]
        certain = self.bound_for and self.room.round.is_open and not self.room.may_reshuffle
        to = self.bound_for[number - 1] if self.bound_for and certain else None
        return Team(number, [one, other], label, score, self.state.winner == number, to)
