"""Stores what a quick game adds to an ordinary venue and its nights."""

from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from bookings.events.models import Event
from core.accounts.models import User
from core.ui.links import KEY_LENGTH, new_key
from core.venues.models import Venue

LIFETIME = timedelta(days=30)


def new_expiry() -> datetime:
    return timezone.now() + LIFETIME


class QuickGameQuerySet(models.QuerySet["QuickGame"]):
    def unexpired(self) -> "QuickGameQuerySet":
        return self.filter(expires_at__gt=timezone.now())


class QuickGame(models.Model):
    """Marks a private venue that nobody owns, and that is run by whoever has its link.

    The row goes when the group is kept, which ends the link and the token.
    """

    venue = models.OneToOneField(Venue, models.CASCADE, primary_key=True, related_name="+")
    # An account that can never sign in. It stands in for her, so that actions can record it.
    host = models.OneToOneField(User, models.CASCADE, related_name="+")
    key_digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField(default=new_expiry, db_index=True)

    objects = QuickGameQuerySet.as_manager()

    @property
    def events(self) -> models.QuerySet[Event]:
        """Return its nights, the latest first. There is one more for each "play again"."""
        events = Event.objects.filter(venue=self.venue_id).select_related("venue")
        return events.order_by("-starts_at")

    @property
    def latest_event(self) -> Event:
        return self.events[0]


class QuickNight(models.Model):
    """Marks a night that was started on the spot, in a quick game or at a venue."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="+")
    results_key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    token_digest = models.CharField(max_length=64, blank=True, db_index=True)
    # A hash of the form that started it, so that sending that again leads back here.
    request_digest = models.CharField(max_length=64, blank=True)

    def get_absolute_url(self) -> str:
        return reverse("shared_results", args=[self.results_key])
