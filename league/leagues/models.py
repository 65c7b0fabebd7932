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
    # Whether its rankings are published. It is None until someone has said, and then they open
    # from their own address but are not shown on a venue's page.
    is_public = models.BooleanField(null=True)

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

    @property
    def is_for_a_club(self) -> bool:
        """Return whether a private club started it, or only private clubs are in it."""
        if self.venue.is_private or self.is_house:
            return self.venue.is_private
        return set(self.venues().values_list("is_private", flat=True)) == {True}

    @property
    def is_open_to_all(self) -> bool:
        """Return whether anyone who has its address may read its standings."""
        return self.is_public is not False and not self.is_for_a_club

    @property
    def must_ask_to_publish(self) -> bool:
        return self.is_public is None and not self.is_for_a_club


class Joining(models.Model):
    """A joining puts a venue in a league. Until the venue agrees, it is only an invitation."""

    league = models.ForeignKey(League, models.CASCADE, related_name="joinings")
    venue = models.ForeignKey(Venue, models.CASCADE, related_name="joinings")
    agreed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "venue"], name="joins_once")]


class StaffAdmin(models.Model):
    """This row says that an admin also managed one of the league's venues.

    Her rights over that venue's results end when she no longer manages it. If it is the venue that
    started the league, she then stops being an admin altogether.
    """

    league = models.ForeignKey(League, models.CASCADE, related_name="staff_admins")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    venue = models.ForeignKey(Venue, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "user", "venue"], name="staff_admin_once")
        ]
