"""Working out a season's table."""

from uuid import UUID

from django.db import transaction
from django.db.models import Count, Sum

from core.players.models import Player
from core.players.names import told_apart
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
    totals = list(
        cards.values_list("entrant__player")
        .annotate(nights=Count("pk"), won=Sum("wins"), lost=Sum("losses"), rolled=Sum("buncos"))
        .order_by("-won", "-rolled", "entrant__player__name_key", "entrant__player")
    )
    # Numbered by who came first, so that "Ann L. (2)" is the same person after the next night.
    players = Player.objects.filter(pk__in=cards.values("entrant__player")).order_by(
        "created_at", "pk"
    )
    names = dict(
        zip(
            (each.pk for each in players),
            told_apart(each.public_name for each in players),
            strict=True,
        )
    )
    ranks: dict[int, int] = {}
    rows = [
        Standing(
            season=season,
            player_id=player,
            public_name=names[player],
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
