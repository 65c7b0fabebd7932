"""Working out a season's table."""

from uuid import UUID

from django.db import transaction
from django.db.models import Count, Sum

from games.nights.models import Card
from league.seasons.models import Season, Standing


@transaction.atomic
def recompute(season_id: UUID | str) -> None:
    """A point for each round won. The lock stops a slow job from overwriting a newer table."""
    season = Season.objects.select_for_update().filter(pk=season_id).first()
    if season is None:
        return
    cards = Card.objects.filter(
        entrant__night__event__venue=season.venue_id,
        entrant__night__played_on__range=(season.starts_on, season.ends_on),
    )
    totals = (
        cards.values_list("entrant__player")
        .annotate(nights=Count("pk"), won=Sum("wins"), lost=Sum("losses"), rolled=Sum("buncos"))
        .order_by("-won", "-rolled", "entrant__player__name_key", "entrant__player")
    )
    ranks: dict[int, int] = {}
    rows = [
        Standing(
            season=season,
            player_id=player,
            position=position,
            rank=ranks.setdefault(wins, position),
            points=wins,
            nights=nights,
            wins=wins,
            losses=losses,
            buncos=buncos,
        )
        for position, (player, nights, wins, losses, buncos) in enumerate(totals, 1)
    ]
    season.standings.all().delete()
    Standing.objects.bulk_create(rows)
