"""Pairs up the four who meet at a table, and gives them chairs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from random import Random

from games.rules.seating import HEAD_TABLE, Chairs, Place, Player, Seating

Pair = frozenset[Player | None]
TWO_GHOSTS: Pair = frozenset([None])


@dataclass(frozen=True, slots=True)
class Partners:
    """Holds who has partnered whom tonight and where each last sat, to choose the next pairs."""

    tonight: Counter[Pair]
    last_round: frozenset[Pair]
    places: dict[Player, Place]
    head_keeps_partners: bool = False

    @classmethod
    def after(cls, history: Sequence[Seating], head_keeps_partners: bool = False) -> "Partners":
        """Return the partnerships and places that these seatings leave behind."""
        last = history[-1] if history else Seating(())
        tonight = Counter(pair for seating in history for pair in seating.partnerships())
        return cls(
            tonight, frozenset(last.partnerships()), dict(last.places()), head_keeps_partners
        )

    def seat(self, table: int, four: Sequence[Player | None], rng: Random) -> Chairs:
        """Put four players in their chairs, with new partners as far as possible.

        Seat 1 rolls first and wins a little more often, so equally good arrangements go by lot.
        """
        arrangements = list(permutations(four))
        rng.shuffle(arrangements)
        return min(arrangements, key=lambda chairs: self._cost(table, chairs))

    def refit(self, four: Sequence[Player | None], now: Chairs, table: int = 0) -> Chairs:
        """Change a table that is already seated, moving as few of its people as the rules allow."""
        if Counter(four) == Counter(now):
            return now

        def cost(chairs: Chairs) -> tuple[int, ...]:
            kept = sum(new is not None and new == old for new, old in zip(chairs, now, strict=True))
            return *self._cost(table, chairs)[:2], -kept

        return min(permutations(four), key=cost)

    def _cost(self, table: int, chairs: Chairs) -> tuple[int, ...]:
        """Return an arrangement's drawbacks, from the worst kind to the mildest."""
        pairs = (frozenset(chairs[0::2]), frozenset(chairs[1::2]))
        people = [pair for pair in pairs if None not in pair]
        kept_chairs = sum(
            player is not None and self.places.get(player) == (table, seat)
            for seat, player in enumerate(chairs, 1)
        )
        if self.head_keeps_partners and table == HEAD_TABLE:
            return (
                TWO_GHOSTS in pairs,
                -sum(each in self.last_round for each in pairs),
                -kept_chairs,
            )
        return (
            TWO_GHOSTS in pairs,
            sum(pair in self.last_round for pair in people),
            sum(pair in self.tonight for pair in people),
            sum(self.tonight[pair] for pair in people),
            sum(self.tonight[pair] for pair in pairs),  # Shares out the rounds with a ghost.
            -kept_chairs,
        )
