"""Defines a night's awards, and each winner's share of them."""

from uuid import uuid4

from django.db import models

from bookings.events.models import Event
from core.venues.models import Venue
from games.nights.models import Entrant, Night
from games.rules.prizes import Category

GIFT_LENGTH = 60
REASON_LENGTH = 200


class Award(models.Model):
    """Represents one prize of one night. Once given, a correction can only flag it."""

    class Status(models.TextChoices):
        GIVEN = "given"
        TIED = "tied"
        UNCLAIMED = "unclaimed"
        WAITING = "waiting"

    id = models.UUIDField(primary_key=True, default=uuid4)
    night = models.ForeignKey(Night, models.CASCADE, related_name="awards")
    position = models.PositiveIntegerField()
    category = models.CharField(max_length=20)
    gift = models.CharField(max_length=GIFT_LENGTH, blank=True)
    amount = models.PositiveBigIntegerField(null=True)  # Minor units. None for a gift.
    currency = models.CharField(max_length=3)
    status = models.CharField(max_length=10, choices=Status)
    # Whom the cards name now, and their figure in a "most" category.
    leaders = models.ManyToManyField(Entrant, related_name="+")
    count = models.PositiveIntegerField(null=True)
    # The ids of those whom the cards named when it was given, or when the host last let it stand.
    given_among = models.JSONField(default=list)
    by_host = models.BooleanField(default=False)
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)  # Why the host overruled.
    dice = models.JSONField(default=dict)  # The dice of a roll-off on screen, by entrant's id.

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["night", "position"], name="one_award_per_prize")
        ]

    @property
    def venue(self) -> Venue:
        return self.night.venue

    @property
    def event(self) -> Event:
        return self.night.event

    @property
    def locale(self) -> str:
        return self.venue.locale

    @property
    def is_given(self) -> bool:
        return self.status == self.Status.GIVEN

    @property
    def is_tied(self) -> bool:
        return self.status == self.Status.TIED

    @property
    def is_unclaimed(self) -> bool:
        return self.status == self.Status.UNCLAIMED

    @property
    def needs_host(self) -> bool:
        """Return whether the cards left this prize for the host to decide."""
        return self.is_tied or self.is_unclaimed

    @property
    def can_roll_off(self) -> bool:
        """Return whether the host may roll on screen. Dice cannot say whose bunco was last."""
        return self.is_unclaimed or (self.is_tied and self.category != Category.LAST_BUNCO)

    @property
    def can_split(self) -> bool:
        """Return whether this is tied money, which the leaders can share."""
        return self.is_tied and self.amount is not None

    @property
    def shows_count(self) -> bool:
        """Return whether to show the leaders' figure, which a chosen winner may not have."""
        chosen_by_host = self.by_host and not self.dice
        return bool(self.count) and not chosen_by_host and not self.is_flagged

    @property
    def leader_names(self) -> list[str]:
        """Return the full names of those whom the cards name now."""
        return [entrant.name for entrant in self.leaders.all()]

    @property
    def is_flagged(self) -> bool:
        """Return whether the cards now name other players than when it was given."""
        return self.is_given and sorted(each.pk for each in self.leaders.all()) != self.given_among

    @property
    def players(self) -> list[Entrant]:
        """Return its winners, or while it is tied, its leaders."""
        players = (
            [share.entrant for share in self.shares.all()] if self.is_given else self.leaders.all()
        )
        return sorted(players, key=lambda entrant: entrant.name)


class Share(models.Model):
    """Holds what one winner gets of an award."""

    award = models.ForeignKey(Award, models.CASCADE, related_name="shares")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="shares")
    amount = models.PositiveBigIntegerField(null=True)
    handed_over = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["award", "entrant"], name="one_share_each")]
