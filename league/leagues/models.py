"""These models store leagues and the venues in them."""

from uuid import uuid4

from django.db import models
from django.urls import reverse

from core.accounts.models import User
from core.venues.models import Venue

NAME_LENGTH = 80
MAX_VENUES = 50
MAX_ADMINS = 20


class League(models.Model):
    """A league counts the nights of one or more venues.

    Each venue has a house league, which its managers run. Any other league can span venues.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    venue = models.ForeignKey(Venue, models.CASCADE, related_name="own_leagues")  # Its founder.
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    is_house = models.BooleanField(default=False)
    admins = models.ManyToManyField(User, related_name="leagues")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["venue"], condition=models.Q(is_house=True), name="one_house_league"
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.pk])

    @property
    def league(self) -> "League":
        """Return the league itself, so that whatever its admins can reach has a `league`."""
        return self

    @property
    def title(self) -> str:
        return self.name or self.venue.name

    def venues(self) -> models.QuerySet[Venue]:
        """Return the venues that have agreed to be in the league."""
        return Venue.objects.filter(joinings__league=self, joinings__agreed=True)


class Joining(models.Model):
    """A joining puts a venue in a league. Until the venue agrees, it is only an invitation."""

    league = models.ForeignKey(League, models.CASCADE, related_name="joinings")
    venue = models.ForeignKey(Venue, models.CASCADE, related_name="joinings")
    agreed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "venue"], name="joins_once")]
