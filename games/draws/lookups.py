"""Read how a night's prizes and pots stand."""

from django.db.models import Q, QuerySet

from bookings.events.models import Event
from bookings.products.models import Raffle
from bookings.reservations.models import Purchase
from core.players.models import Player
from games.draws.models import Draw, DrawSettings, Prize


def prizes_of(event: Event, raffle: Raffle | None) -> QuerySet[Prize]:
    """Return a raffle's baskets, or with no raffle the door prizes, in order."""
    return event.draw_prizes.filter(raffle=raffle, is_removed=False)


def still_to_draw(event: Event, raffle: Raffle | None) -> QuerySet[Prize]:
    """Return those of `prizes_of` that nobody has won."""
    won = event.draws.standing().exclude(prize=None).values("prize")
    return prizes_of(event, raffle).exclude(pk__in=won)


def draws_won_by(player: Player, event: Event) -> list[Draw]:
    """Return the draws of a night that stand with her as their winner, earliest first."""
    if not event.may_have_draws:
        return []
    drawn = event.draws.filter(Q(player=player) | Q(ticket__player=player)).standing()
    return [each for each in drawn.with_related() if each.winner == player]


def one_win_each(event: Event) -> bool:
    return DrawSettings.objects.filter(event=event, one_win_each=True).exists()


def pot_of(raffle: Raffle) -> int:
    """Return the money that has come in for a raffle's chances, in minor units.

    A ticket that is partly paid for or partly refunded is not in the draw, so its money is not in
    the pot.
    """
    totals = Purchase.objects.filter(raffle=raffle).standing_or_spent().totals()
    return max(totals["received"] - totals["part_received"], 0)


def winnings(pot: int, split: int) -> int:
    """Return the winner's part of a pot. Any odd cent stays with the night."""
    return pot * split // 100
