"""These models store uploaded sheets, and which nights came from which import."""

from uuid import uuid4

from django.db import models
from django.utils import timezone

from core.players.models import NAME_LENGTH, Player
from core.venues.models import Venue
from games.nights.models import Counts, Night
from league.leagues.models import League


class Upload(models.Model):
    """An upload is a spreadsheet that is being previewed."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    league = models.ForeignKey(League, models.CASCADE, related_name="uploads")
    venue = models.ForeignKey(Venue, models.CASCADE, related_name="+")
    content = models.BinaryField()


class Batch(models.Model):
    """A batch is one import, which can be taken back whole."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    league = models.ForeignKey(League, models.CASCADE, related_name="batches")
    venue = models.ForeignKey(Venue, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)


class ImportedNight(models.Model):
    """This row marks a night as imported.

    Otherwise it is like any night that was keyed in from cards, with no bookings or prizes.
    """

    night = models.OneToOneField(Night, models.CASCADE, primary_key=True, related_name="imported")
    batch = models.ForeignKey(Batch, models.SET_NULL, null=True, related_name="nights")


class ReplacedCard(Counts):
    """This is a card that a later import replaced. It comes back if that import is taken back."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="+")
    batch = models.ForeignKey(Batch, models.CASCADE, related_name="+")  # The one that it came in.
    replaced_by = models.ForeignKey(Batch, models.CASCADE, related_name="replaced_cards")
    # A player with no other night is deleted, and is then made again from her name and address.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    email = models.EmailField(blank=True)
