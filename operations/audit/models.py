"""This model stores the audit log."""

from django.db import models
from django.utils import timezone

from bookings.events.models import Event
from bookings.reservations.models import Booking
from core.accounts.models import TOKEN_NAME_LENGTH, User
from core.venues.models import Venue


class Deed(models.Model):
    """This is one entry in a venue's audit log.

    It points at a booking and never names the booker, so it follows an erasure by itself.
    """

    venue = models.ForeignKey(Venue, models.CASCADE, related_name="deeds")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    token = models.CharField(max_length=TOKEN_NAME_LENGTH, null=True)  # noqa: DJ001 (None in the pages)
    what = models.CharField(max_length=400)
    event = models.ForeignKey(Event, models.SET_NULL, null=True, related_name="+")
    booking = models.ForeignKey(Booking, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
