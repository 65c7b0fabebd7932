"""These models store seasons, their adjustments and their standings."""

from datetime import date
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from bookings.events.models import Event
from core.players.models import Player
from games.nights.models import LABEL_LENGTH
from league.leagues.models import League
from league.seasons.ranking import Line
from league.seasons.scheme import Scheme

NAME_LENGTH = 80
REWARD_LENGTH = 60
REASON_LENGTH = 200
MAX_ADJUSTMENT = 100_000


class Season(models.Model):
    """A season counts its league's finished nights in its dates, or else its chosen events.

    Its first and last days are both included.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=NAME_LENGTH)
    starts_on = models.DateField()
    ends_on = models.DateField()
    by_events = models.BooleanField(default=False)
    events = models.ManyToManyField(Event, related_name="chosen_by")
    scoring = models.JSONField(default=dict)
    prizes = models.JSONField(default=dict)  # Rewards, by what they are for.
    finals = models.ForeignKey(Event, models.SET_NULL, null=True, related_name="finals_of")
    # Those that were its finals before that one. None of them counts in the season either.
    earlier_finals = models.ManyToManyField(Event, related_name="earlier_finals_of")

    # Once it is closed, its standings and race are facts. Until then they are a cache.
    closed_at = models.DateTimeField(null=True)
    planned = models.JSONField(default=dict)  # The last day and events that closing cut short.
    race = models.JSONField(default=dict)
    finals_winners = models.JSONField(default=dict)  # Their ids by night, kept while it is closed.
    # The hash of the table that the facts give now, and the hashes that its admins have accepted.
    digest = models.CharField(max_length=64, blank=True)
    accepted_digests = models.JSONField(default=list)

    class Meta:
        ordering = ["-starts_on", "name"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(ends_on__gte=models.F("starts_on")), name="season_runs_forward"
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.pk])

    def finals_nights(self) -> models.QuerySet[Event]:
        """Return the events that are or were its finals, the earliest first."""
        earlier = Event.objects.filter(earlier_finals_of=self.pk).values("pk")
        either = models.Q(pk=self.finals_id) | models.Q(pk__in=earlier)
        return Event.objects.filter(either).select_related("venue").order_by("starts_at", "pk")

    @property
    def scheme(self) -> Scheme:
        return Scheme.stored(self.scoring)

    @property
    def is_closed(self) -> bool:
        return self.closed_at is not None

    @property
    def is_flagged(self) -> bool:
        """Return whether a correction would change the closed table, and no admin has decided."""
        return self.is_closed and self.digest not in self.accepted_digests


class Adjustment(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    season = models.ForeignKey(Season, models.CASCADE, related_name="adjustments")
    player = models.ForeignKey(Player, models.CASCADE, related_name="adjustments")
    points = models.IntegerField()
    reason = models.CharField(max_length=REASON_LENGTH)
    at = models.DateTimeField(default=timezone.now)

    @property
    def league(self) -> League:
        return self.season.league


class Standing(models.Model):
    """A standing is one row of a season's table. The table is always replaced whole."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="standings", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="standings")  # She goes by it.
    position = models.PositiveIntegerField()  # The order of rows. Equals share a `rank`.
    public_name = models.CharField(max_length=LABEL_LENGTH)  # Unlike any other in the season.
    rank = models.PositiveIntegerField(null=True)  # None until she has played the minimum.
    previous_rank = models.PositiveIntegerField(null=True)
    points = models.BigIntegerField()
    nights = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    losses = models.PositiveIntegerField()
    buncos = models.PositiveIntegerField()
    detail = models.JSONField()  # Her nights and adjustments. Lists of rows leave it unread.

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["season", "player"], name="one_row_per_player")
        ]

    def get_absolute_url(self) -> str:
        return reverse("standing", args=[self.season_id, self.player_id])

    @property
    def movement(self) -> int | None:
        """Return the places that she gained since the last night, or None if once unranked."""
        return self.previous_rank - self.rank if self.rank and self.previous_rank else None

    @property
    def places_moved(self) -> int:
        """Return how many places she has moved since the last night, up or down."""
        return abs(self.movement or 0)

    @property
    def is_newly_ranked(self) -> bool:
        return bool(self.rank and not self.previous_rank)

    @property
    def is_champion(self) -> bool:
        """Return whether she came first in a season that has closed."""
        return self.rank == 1 and self.season.is_closed

    @property
    def lines(self) -> list[Line]:
        return [Line(date.fromisoformat(day), *rest) for day, *rest in self.detail["lines"]]

    @property
    def adjustments(self) -> list[dict[str, object]]:
        return [{"points": points, "reason": why} for points, why in self.detail["adjustments"]]


class RowOf(models.Model):
    """This leads from a player to the row that has her nights, when it goes by another player."""

    standing = models.ForeignKey(Standing, models.CASCADE, related_name="others")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
