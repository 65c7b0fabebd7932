"""These models store merges, pairs who are not to be merged, and claims."""

from uuid import uuid4

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.players.models import NAME_LENGTH, Player
from core.venues.models import Venue
from league.leagues.models import League

NOTE_LENGTH = 200


class Merge(models.Model):
    """Two players are one person. Neither is changed, so deleting this undoes it exactly.

    It holds in its league. One made in a house league holds wherever that venue's nights count.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    league = models.ForeignKey(League, models.CASCADE, related_name="merges")
    keep = models.ForeignKey(Player, models.CASCADE, related_name="merged_with")  # Her name shows.
    other = models.ForeignKey(Player, models.CASCADE, related_name="merged_into")
    at = models.DateTimeField(default=timezone.now)


class Distinct(models.Model):
    """An admin said that these two are different people, so they are not suggested again."""

    league = models.ForeignKey(League, models.CASCADE, related_name="distinct")
    one = models.ForeignKey(Player, models.CASCADE, related_name="+")
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")


class Claim(models.Model):
    """A claim is an account's right to the history of a player who has no address."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        APPROVED = "approved"
        REFUSED = "refused"

    id = models.UUIDField(primary_key=True, default=uuid4)
    user = models.ForeignKey(User, models.CASCADE, related_name="claims")
    venue = models.ForeignKey(Venue, models.CASCADE, related_name="claims")
    name = models.CharField(max_length=NAME_LENGTH)  # The name that she says she played under.
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    player = models.OneToOneField(Player, models.CASCADE, null=True, related_name="claim")
    at = models.DateTimeField(default=timezone.now)
    # A guest is a new player on each booking, so one claim can bring others. They go when it goes.
    part_of = models.ForeignKey("self", models.CASCADE, null=True, related_name="parts")
    # Staff said that its player is the same person as this one, whatever their names.
    counts_as = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(status="approved", player__isnull=False)
                | (~models.Q(status="approved") & models.Q(player=None)),
                name="approved_claim_has_a_player",
            )
        ]

    @property
    def status_in_words(self) -> str:
        """Return the status as the person who made the claim reads it."""
        if self.status == self.Status.APPROVED:
            return _("Yours")
        return _("Waiting for staff") if self.status == self.Status.WAITING else _("Staff said no")


class NotMe(models.Model):
    """An account said that a player who would be in its history is someone else.

    For a player with an address, it holds for that name and address at every venue.
    """

    user = models.ForeignKey(User, models.CASCADE, related_name="not_me")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "player"], name="not_me_once")]
