"""Store a benefit's cause, its sponsors, and its other income and expenses."""

from uuid import uuid4

from django.db import models
from django.utils import timezone

from bookings.events.models import Event
from bookings.events.movements import Movement
from core.venues.models import Venue

NAME_LENGTH = 80
ABOUT_LENGTH = 1000
WHAT_LENGTH = 120
MAX_AMOUNT = 10**10  # In minor units.
MAX_SPONSORS = 40
MAX_LINES = 500
LOGO_PIXELS = 500


class Cause(models.Model):
    """A cause says who an event raises money for, and how much it hopes to raise."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    about = models.TextField(blank=True)
    goal = models.PositiveBigIntegerField(null=True)  # In minor units.


class Sponsor(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    event = models.ForeignKey(Event, models.CASCADE, related_name="sponsors")
    name = models.CharField(max_length=NAME_LENGTH)
    logo = models.CharField(max_length=40, blank=True)  # The name of a stored picture.
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at", "name"]

    @property
    def venue(self) -> Venue:
        return self.event.venue


class LedgerEntry(Movement):
    """An entry is income that came from no party's bill, such as an auction's, or an expense."""

    what = models.CharField(max_length=WHAT_LENGTH)

    @property
    def is_income(self) -> bool:
        """Return whether it is income, or the undo of some."""
        return (self.amount > 0) == (self.undoes_id is None)
