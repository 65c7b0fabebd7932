"""Put together what pages show of a night's raffles and draws."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.utils.translation import gettext as _

from bookings.events.models import Event
from bookings.products.models import Raffle
from bookings.reservations.models import STANDING, Purchase
from core.players.names import short_name
from games.draws.chances import Bowl
from games.draws.lookups import pot_of, prizes_of, winnings
from games.draws.models import Draw, Prize
from games.nights.models import Entrant


@dataclass
class RaffleState:
    """This describes one raffle. It reads each figure only when a page asks for it."""

    raffle: Raffle

    @cached_property
    def baskets(self) -> list[Prize]:
        return list(prizes_of(self.raffle.event, self.raffle))

    @cached_property
    def bowl(self) -> Bowl:
        return Bowl(self.raffle)

    @cached_property
    def next_basket(self) -> Prize | None:
        return self.bowl.next_basket()

    @cached_property
    def drawn(self) -> Draw | None:
        """Return the draw that stands, if this is a split."""
        return Draw.objects.filter(raffle=self.raffle, prize=None).standing().first()

    @cached_property
    def pot(self) -> int:
        """Return the pot as it stands, or as it stood at the draw."""
        return (self.drawn.pot or 0) if self.drawn else pot_of(self.raffle)

    @property
    def winnings(self) -> int:
        return winnings(self.pot, self.raffle.split or 0)

    @cached_property
    def chances(self) -> int:
        """Return how many chances are paid for or given, and can still win."""
        return sum(each.in_play for each in self.bowl.holdings.values())

    @cached_property
    def unpaid(self) -> int:
        """Return the price of the tickets that are not paid for in full, in minor units."""
        totals = Purchase.objects.filter(raffle=self.raffle).standing().totals()
        return totals["due"] + totals["part_paid"]

    @cached_property
    def is_on_sale(self) -> bool:
        return self.raffle.extras.filter(is_listed=True).exists()


def raffles_of(event: Event) -> list[RaffleState]:
    return [RaffleState(each) for each in event.raffles.all()]


@dataclass(frozen=True, slots=True)
class Result:
    """A result is a draw as staff see it."""

    draw: Draw
    name: str  # As on the console, where it tells her from anyone else of that name.
    stands: bool
    note: str  # Why it does not stand, or what has become of its winner.


def results_of(event: Event) -> list[Result]:
    """Return all of a night's draws, latest first."""
    draws = list(event.draws.with_related().select_related("undo", "ticket__booking", "by"))
    undone = {each.pk for each in draws if hasattr(each, "undo")}
    replaced = {each.replaces_id for each in draws if each.pk not in undone}
    names = dict(Entrant.objects.filter(night=event.pk).values_list("player", "name"))
    paid_for = _paid_for(draws)
    results = []
    for each in reversed(draws):
        ended = (
            _("Undone") if each.pk in undone else _("Drawn again") if each.pk in replaced else ""
        )
        name = (each.winner and names.get(each.winner.pk)) or each.winner_name
        note = ended or _what_became_of_the_winner(each, paid_for)
        results.append(Result(each, name, not ended, note))
    return results


def _paid_for(draws: list[Draw]) -> set[tuple[UUID, UUID | None]]:
    """Return each winning party that still has paid chances, with the raffle that they are in."""
    winners = {each.ticket.booking_id for each in draws if each.raffle_id and each.ticket}
    theirs = Purchase.objects.filter(booking__in=winners).exclude(raffle=None)
    return {(each.booking_id, each.raffle_id) for each in theirs if each.paid_chances}


def _what_became_of_the_winner(draw: Draw, paid_for: set[tuple[UUID, UUID | None]]) -> str:
    if draw.ticket_mark and not (draw.ticket and draw.ticket.booking.status in STANDING):
        return _("Her booking has been canceled")
    was_bought = draw.raffle_id and not draw.from_a_bowl
    if was_bought and draw.ticket and (draw.ticket.booking_id, draw.raffle_id) not in paid_for:
        return _("Her tickets are no longer paid for")
    return ""


def with_winners(event: Event, prizes: Iterable[Prize]) -> list[tuple[Prize, Result | None]]:
    """Return each prize with the result that stands for it, if any."""
    won = {each.draw.target_id: each for each in results_of(event) if each.stands}
    return [(each, won.get(each.pk)) for each in prizes]


def public_name(draw: Draw) -> str:
    """Return the winner's name for the room, which is the one on the tables if she is playing."""
    if draw.winner is None:
        return short_name(draw.typed_name)
    entrant = Entrant.objects.filter(night=draw.event_id, player=draw.winner).first()
    return entrant.shown_name if entrant else draw.winner.public_name
