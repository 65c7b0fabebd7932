from uuid import uuid4

from django.db import models
from django.urls import reverse

from core.players.models import Player
from core.venues.models import Venue
from games.nights.models import LABEL_LENGTH

NAME_LENGTH = 80


class Season(models.Model):
    """It counts its venue's finished nights from `starts_on` to `ends_on`, both included."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    venue = models.ForeignKey(Venue, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=NAME_LENGTH)
    starts_on = models.DateField()
    ends_on = models.DateField()

    class Meta:
        ordering = ["-starts_on", "name"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(ends_on__gte=models.F("starts_on")), name="season_runs_forward"
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.pk])


class Standing(models.Model):
    """One row of a season's table: a cache, replaced whole from the nights' cards."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="standings", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="standings")
    position = models.PositiveIntegerField()  # The order of rows. Equal points share a `rank`.
    public_name = models.CharField(max_length=LABEL_LENGTH)  # Unlike any other in the season.
    rank = models.PositiveIntegerField()
    points = models.IntegerField()
    nights = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    losses = models.PositiveIntegerField()
    buncos = models.PositiveIntegerField()

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["season", "player"], name="one_row_per_player")
        ]
