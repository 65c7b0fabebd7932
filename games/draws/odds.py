"""Pick a winner from a list of stakes."""

import secrets
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from bookings.reservations.models import Ticket
from core.players.models import Player


@dataclass(frozen=True, slots=True)
class Stake:
    """A stake is what one person has in one draw."""

    player: Player
    ticket: Ticket | None
    loose: int = 1  # Her chances that were put toward no basket.
    placed: int = 0  # Those that were put toward this one.
    placed_weight: int = 0  # What those count for.

    @property
    def chances(self) -> int:
        return self.loose + self.placed

    @property
    def weight(self) -> int:
        return self.loose + self.placed_weight


def pick(stakes: Sequence[Stake]) -> tuple[Stake, bool]:
    """Pick a stake, as likely as its weight. Also return whether it won with a loose chance."""
    ends = list(accumulate(each.weight for each in stakes))
    number = secrets.randbelow(ends[-1])
    at = bisect_right(ends, number)
    return stakes[at], ends[at] - number <= stakes[at].loose
