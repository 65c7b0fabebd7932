"""Describe one person's part in draws, for the export of her data."""

from collections.abc import Iterable

from django.db.models import Q

from core.players.models import Player
from games.draws.models import Absence, Draw, Entry, Placement


def draws_of(players: Iterable[Player]) -> dict[str, list[dict[str, object]]]:
    """Return her wins, her chances in each draw, the baskets that she chose and her absences."""
    hers = list(players)
    drawn = Draw.objects.filter(Q(player__in=hers) | Q(ticket__player__in=hers))
    standing = set(drawn.standing().values_list("pk", flat=True))
    entries = Entry.objects.filter(player__in=hers).order_by("pk")
    placed = Placement.objects.filter(
        booking__tickets__player__in=hers, booking__tickets__position=0
    )
    absences = Absence.objects.filter(player__in=hers).select_related("event")
    return {
        "wins": [
            _describe(each)
            | {"amount": each.amount, "currency": each.event.currency}
            | {"stands": each.pk in standing}
            for each in drawn.with_related().select_related("event")
            if each.winner in hers
        ],
        "chances": [
            _describe(each.draw) | {"chances": each.chances}
            for each in entries.select_related("draw__event", "draw__prize", "draw__raffle")
        ],
        "baskets_chosen": [
            {"event": each.prize.event.title, "prize": each.prize.name, "chances": each.count}
            for each in placed.select_related("prize__event")
        ],
        "left_early": [{"event": each.event.title} for each in absences],
    }


def _describe(draw: Draw) -> dict[str, object]:
    return {"event": draw.event.title, "prize": draw.what, "at": draw.at}
