"""These models store who follows a venue, what it has invited people to, and standing seats."""

from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from bookings.events.models import Event, Series
from bookings.reservations.models import Booking
from core.players.models import Player
from core.ui.links import KEY_LENGTH, new_key
from core.venues.models import Venue


class Follower(models.Model):
    """A follower is an address that asked to hear of a venue's nights. It counts once confirmed."""

    venue = models.ForeignKey(Venue, models.CASCADE, related_name="followers")
    email = models.EmailField(db_index=True)
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    asked_at = models.DateTimeField(default=timezone.now)  # When a confirmation was last sent.
    confirmed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["venue", "email"], name="follows_once")]

    def get_absolute_url(self) -> str:
        return reverse("following", args=[self.key])


class Inviting(models.Model):
    """This says whether a venue invites people to its new dates, and when it last did."""

    venue = models.OneToOneField(Venue, models.CASCADE, primary_key=True, related_name="+")
    is_on = models.BooleanField(default=False)
    last_sent_at = models.DateTimeField(null=True)
    events = models.ManyToManyField(Event, related_name="+")  # People were invited to these.


class StandingSeat(models.Model):
    """A standing seat books one regular for every date of a series. Its key is her link to it."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    series = models.ForeignKey(Series, models.CASCADE, related_name="standing_seats")
    player = models.ForeignKey(Player, models.CASCADE, related_name="standing_seats")
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    ticket = models.UUIDField()  # It was asked for on this ticket, which leads to it too.
    # It made these. One that is canceled is a week that she skips.
    bookings = models.ManyToManyField(Booking, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["series", "player"], name="one_standing_seat_each")
        ]

    def get_absolute_url(self) -> str:
        return reverse("standing_seat", args=[self.key])

    @property
    def venue(self) -> Venue:
        return self.series.venue
