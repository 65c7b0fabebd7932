"""Works out how many tables the players need, and whose turn it is to sit out."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil
from random import Random

from games.rules.errors import RuleError, gettext_noop
from games.rules.seating import MAX_TABLES, SEATS, OddNumbers, Player, Seating

MIN_PLAYERS = 2
MAX_PLAYERS = MAX_TABLES * SEATS
MAX_PINS_AT_A_TABLE = 2


@dataclass(frozen=True, slots=True)
class Roster:
    """Lists the people here for the coming round. `pins` keeps a player at one table."""

    players: tuple[Player, ...]
    odd_numbers: OddNumbers = OddNumbers.GHOSTS
    pins: Mapping[Player, int] = field(default_factory=dict)
    keeps_tables: bool = True  # Otherwise, extra players sit out rather than play with ghosts.

    def __post_init__(self) -> None:
        if len(self.players) < MIN_PLAYERS:
            raise RuleError("too_few_players", gettext_noop("A night needs at least two players."))
        if len(self.players) > MAX_PLAYERS:
            reason = gettext_noop("A night can seat at most %(most)s players.")
            raise RuleError("too_many_players", reason, most=MAX_PLAYERS)
        for table, pinned in Counter(self.pins.values()).items():
            if pinned > MAX_PINS_AT_A_TABLE:
                reason = gettext_noop("At most two players can be pinned to one table.")
                raise RuleError("too_many_pins", reason).at(table=table)

    def tables(self, so_far: int = 0) -> int:
        """Return how many tables to play at, given how many there were so far.

        A room keeps its tables until it has four ghosts, or four people sitting out.
        """
        enough = ceil(len(self.players) / SEATS)
        if self.odd_numbers is OddNumbers.GHOSTS:
            return enough
        return max(len(self.players) // SEATS, min(so_far, enough) if self.keeps_tables else 0, 1)

    def sitting_out(
        self, tables: int, history: Sequence[Seating], rng: Random, seated: Collection[Player] = ()
    ) -> list[Player]:
        """Return who sits the coming round out: those who have sat out least.

        Among equals, newcomers go first and last round's sitters last. When a round is reseated,
        those already `seated` in it keep their seats if that is as fair.
        """
        extra = len(self.players) - tables * SEATS
        if extra <= 0:
            return []
        turns = _turns_out(history, self.players)
        were_here = set(history[-1].players) if history else set()
        just_sat = set(history[-1].sitting_out) if history else set()
        order = rng.sample(self.players, len(self.players))
        order.sort(
            key=lambda each: (turns[each], each in seated, each in were_here, each in just_sat)
        )
        return order[:extra]


def _turns_out(history: Sequence[Seating], coming: Sequence[Player]) -> Counter[Player]:
    """Count the rounds that each player has sat out.

    A latecomer starts level with the room, so she has nothing to make up.
    """
    turns: Counter[Player] = Counter()
    rooms = [*(set(seating.players) for seating in history), set(coming)]
    for seating, before, after in zip(history, rooms, rooms[1:], strict=False):
        turns.update(seating.sitting_out)
        level = min((turns[player] for player in before & after), default=0)
        for player in after - before:
            turns[player] = max(turns[player], level)
    return turns
