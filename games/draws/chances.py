"""Count each party's chances in a raffle, and weigh them for one draw.

A loose chance is in the draw for every basket until it wins one, like a ticket in a single bowl. A
chance that is put toward a basket is in that draw alone. It counts there once for each basket that
was still to be drawn when she put it there, so that choosing neither gains nor loses her anything.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from uuid import UUID

from bookings.products.models import Raffle
from bookings.reservations.models import Booking, Purchase, Ticket
from games.draws.lookups import prizes_of
from games.draws.models import Draw, Placement, Prize
from games.draws.odds import Stake


@dataclass(slots=True)
class Holding:
    """A holding is one party's chances in one raffle."""

    ordered: int = 0
    paid: int = 0  # Or given by staff.
    used: int = 0  # Loose ones that have won a basket.
    spent: list[Placement] = field(default_factory=list)  # On baskets that have been won.
    open: list[Placement] = field(default_factory=list)
    refunded: int = 0  # These are no longer among those that she ordered.

    @property
    def unpaid(self) -> int:
        return self.ordered - self.paid

    @property
    def gone(self) -> int:
        return self.used + sum(each.count for each in self.spent)

    @property
    def to_place(self) -> int:
        """Return how many she may share among the baskets that are left, paid for or not."""
        return max(self.ordered - self.gone, 0)

    @property
    def in_play(self) -> int:
        """Return how many are paid for, and can still win."""
        return max(self.paid - self.gone, 0)

    @property
    def loose(self) -> int:
        return max(self.in_play - sum(each.count for each in self.open), 0)

    def covered(self, chances: int) -> list[tuple[Placement, int]]:
        """Return how much of each open placement this many chances cover, oldest first."""
        parts = []
        for each in self.open:
            parts.append((each, min(each.count, chances)))
            chances -= parts[-1][1]
        return parts


class Bowl:
    """A bowl holds the chances in one raffle as they now stand: everyone's, or one party's."""

    def __init__(
        self, raffle: Raffle, *, only: Booking | None = None, without: Draw | None = None
    ) -> None:
        """Read the raffle, as it would be `without` a draw that is about to be replaced."""
        self.raffle = raffle
        self.baskets = list(prizes_of(raffle.event, raffle))
        draws = [each for each in Draw.objects.filter(raffle=raffle).standing() if each != without]
        self.won = {each.prize_id for each in draws}
        self.holdings: dict[UUID, Holding] = {}
        hers = {"booking": only} if only else {}
        bought = Purchase.objects.filter(raffle=raffle, **hers).standing_or_spent()
        erased = Ticket.objects.filter(
            booking__event=raffle.event_id, position=0, player__is_erased=True
        )
        bought = bought.exclude(booking__in=erased.values("booking"))  # Nobody could find her.
        for line in bought.order_by("booking__created_at", "booking"):
            holding = self.holdings.setdefault(line.booking_id, Holding())
            holding.ordered += line.chances * line.quantity - line.refunded_chances
            holding.refunded += line.refunded_chances
            holding.paid += line.paid_chances
        used = Counter(each.uses_chance_of_id for each in draws)
        for pk, holding in self.holdings.items():
            holding.used = used[pk]
        for each in Placement.objects.filter(prize__raffle=raffle, **hers):
            if held := self.holdings.get(each.booking_id):
                (held.spent if each.prize_id in self.won else held.open).append(each)

    @property
    def baskets_left(self) -> list[Prize]:
        return [each for each in self.baskets if each.pk not in self.won]

    def stakes(self, basket: Prize | None) -> list[Stake]:
        """Return the stakes in the draw for a basket, or with None, for the split."""
        bookers = Ticket.objects.filter(booking__event=self.raffle.event_id, position=0)
        tickets = {each.booking_id: each for each in bookers.select_related("player")}
        stakes = []
        for pk, holding in self.holdings.items():
            placed = list(self._placed_on(basket, holding))
            count = sum(part for _each, part in placed)
            weight = sum(part * self._worth(each) for each, part in placed)
            stakes.append(Stake(tickets[pk].player, tickets[pk], holding.loose, count, weight))
        return [each for each in stakes if each.weight]

    def next_basket(self) -> Prize | None:
        """Return the first basket that is left. Any that nobody can win come last."""
        left = self.baskets_left
        return next(filter(self._has_chances_for, left), left[0] if left else None)

    def _has_chances_for(self, basket: Prize) -> bool:
        return any(
            each.loose or any(part for _each, part in self._placed_on(basket, each))
            for each in self.holdings.values()
        )

    def free_unpaid_placements(self, basket: Prize) -> None:
        """Free the unpaid chances on a basket that is being drawn, so that they are not spent."""
        for holding in self.holdings.values():
            for each, part in self._placed_on(basket, holding):
                if not part:
                    each.delete()
                elif part < each.count:
                    Placement.objects.filter(pk=each.pk).update(count=part)

    def _placed_on(self, basket: Prize | None, holding: Holding) -> Iterable[tuple[Placement, int]]:
        paid_for = holding.covered(holding.in_play)
        return [(each, part) for each, part in paid_for if basket and each.prize_id == basket.pk]

    def _worth(self, placement: Placement) -> int:
        return max(len(self.baskets) - placement.won_before, 1)
