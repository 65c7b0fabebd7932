from datetime import datetime, timedelta
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.venues.models import Venue

TITLE_LENGTH = 120
DESCRIPTION_LENGTH = 5000
MAX_SEATS = 2500
USUAL_LENGTH = timedelta(hours=3)  # For calendars, and for when an event stops being "coming".


class Status(models.TextChoices):
    DRAFT = "draft", _("Draft")
    PUBLISHED = "published", _("Published")


class EventQuerySet(models.QuerySet["Event"]):
    def published(self) -> "EventQuerySet":
        return self.filter(status=Status.PUBLISHED)

    def coming(self) -> "EventQuerySet":
        return self.filter(starts_at__gt=timezone.now() - USUAL_LENGTH).order_by("starts_at", "pk")

    def past(self) -> "EventQuerySet":
        return self.filter(starts_at__lte=timezone.now() - USUAL_LENGTH).order_by("-starts_at")


class Event(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    venue = models.ForeignKey(Venue, models.CASCADE, related_name="events")
    title = models.CharField(max_length=TITLE_LENGTH)
    description = models.TextField(blank=True)  # Markdown.
    starts_at = models.DateTimeField()
    seats = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    booking_closed = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=0)  # Lets calendars update their entry.
    updated_at = models.DateTimeField(auto_now=True)

    objects = EventQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["venue", "starts_at"])]
        constraints = [models.CheckConstraint(condition=models.Q(seats__gt=0), name="has_seats")]

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.pk])

    @property
    def is_published(self) -> bool:
        return self.status == Status.PUBLISHED

    @property
    def local_start(self) -> datetime:
        """Wall time with no zone attached, which templates show as it is."""
        return self.venue.local(self.starts_at).replace(tzinfo=None)

    @property
    def ends_at(self) -> datetime:
        return self.starts_at + USUAL_LENGTH

    @property
    def takes_bookings(self) -> bool:
        return self.is_published and not self.booking_closed and timezone.now() < self.ends_at
