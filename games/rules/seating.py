"""Describes who sits where in one round."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from games.rules.errors import RuleError, gettext_noop
from games.rules.validation import quoted

SEATS = 4
HEAD_TABLE = 1
TEAMS = (1, 2)
MAX_TABLES = 625

Player = str
Chairs = tuple[Player | None, ...]  # Seats 1 to 4. None is a ghost.
Place = tuple[int, int]  # table, seat


class OddNumbers(StrEnum):
    """Says what happens when the players do not come in fours."""

    GHOSTS = "ghosts"
    SIT_OUT = "sit_out"


def team_of(seat: int) -> int:
    return 1 if seat % 2 else 2


def seats_of(team: int) -> tuple[int, int]:
    return team, team + 2


def across(seat: int) -> int:
    """Return the seat opposite this one, which is its partner's."""
    return (seat + 1) % SEATS + 1


@dataclass(frozen=True, slots=True)
class Seating:
    """Holds each table's chairs, and who sits out.

    Nobody is in two places, and two ghosts are never partners.
    """

    tables: tuple[Chairs, ...]
    sitting_out: tuple[Player, ...] = ()

    def __post_init__(self) -> None:
        for number, chairs in enumerate(self.tables, 1):
            if (None, None) in (chairs[0::2], chairs[1::2]):
                reason = gettext_noop("Two ghosts cannot be partners: nobody would roll for them.")
                raise RuleError("ghost_partners", reason).at(table=number)
        for player, count in Counter(self.players).items():
            if count > 1:
                tables = [table for each, (table, _) in self.places() if each == player]
                reason = gettext_noop("%(player)s is seated twice.")
                error = RuleError("seated_twice", reason, player=quoted(player))
                raise error.at(table=max(tables, default=None))

    @property
    def players(self) -> list[Player]:
        return [player for player, _ in self.places()] + list(self.sitting_out)

    def places(self) -> Iterator[tuple[Player, Place]]:
        """Yield each seated player with her table and seat."""
        for number, chairs in enumerate(self.tables, 1):
            for seat, player in enumerate(chairs, 1):
                if player is not None:
                    yield player, (number, seat)

    def team(self, table: int, team: int) -> Chairs:
        """Return the two players of one team at a table. A ghost is None."""
        return self.tables[table - 1][team - 1 :: 2]

    def partnerships(self) -> Iterator[frozenset[Player | None]]:
        for chairs in self.tables:
            yield frozenset(chairs[0::2])
            yield frozenset(chairs[1::2])

    def swap(self, one: Place | Player, other: Place | Player) -> "Seating":
        """Return the seating with two places swapped.

        Each is a player, seated or not, or a seat, which may be a ghost's.
        """
        row = [*(player for chairs in self.tables for player in chairs), *self.sitting_out]
        first, second = self._index(row, one), self._index(row, other)
        row[first], row[second] = row[second], row[first]
        seated = len(self.tables) * SEATS
        return Seating(
            tuple(tuple(row[at : at + SEATS]) for at in range(0, seated, SEATS)),
            tuple(player for player in row[seated:] if player is not None),
        )

    def _index(self, row: list[Player | None], who: Place | Player) -> int:
        if isinstance(who, str):
            if who in row:
                return row.index(who)
        elif 1 <= who[0] <= len(self.tables) and 1 <= who[1] <= SEATS:
            return (who[0] - 1) * SEATS + who[1] - 1
        raise RuleError(
            "no_such_seat", gettext_noop("%(who)s is not in this round."), who=quoted(who)
        )
