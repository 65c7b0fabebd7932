from uuid import uuid4

from django.db import models
from django.utils import timezone

from core.accounts.models import User
from core.venues.models import Venue
from games.nights.models import Entrant, Night


class Award(models.Model):
    """One prize of one night. Once given, it is a fact."""

    class Status(models.TextChoices):
        GIVEN = "given"
        TIED = "tied"
        UNCLAIMED = "unclaimed"

    id = models.UUIDField(primary_key=True, default=uuid4)
    night = models.ForeignKey(Night, models.CASCADE, related_name="awards")
    position = models.PositiveIntegerField()
    category = models.CharField(max_length=20)
    amount = models.PositiveBigIntegerField(null=True)  # Minor units. None for a gift.
    currency = models.CharField(max_length=3)
    count = models.PositiveIntegerField(null=True)  # The leaders' figure, in a "most" category.
    status = models.CharField(max_length=10, choices=Status)
    leaders = models.ManyToManyField(Entrant, related_name="+")
    winners = models.ManyToManyField(Entrant, related_name="awards")
    settled_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["night", "position"], name="one_award_per_prize")
        ]

    @property
    def venue(self) -> Venue:
        return self.night.venue

    @property
    def players(self) -> list[Entrant]:
        """Its winners, or while it is tied, its leaders."""
        players = self.winners if self.status == self.Status.GIVEN else self.leaders
        return sorted(players.all(), key=lambda entrant: entrant.name)
