"""Stores the saved rules that a venue has replaced or deleted."""

from uuid import uuid4

from django.db import models
from django.utils import timezone

from core.venues.models import Venue
from games.nights.models import StoredHouse


class EarlierRules(StoredHouse):
    """Holds saved rules as they were when they were replaced or deleted. Rows are only added."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    venue = models.ForeignKey(Venue, models.CASCADE, related_name="earlier_rules")
    currency = models.CharField(max_length=3)  # Of its stake and prizes.
    saved_id = models.UUIDField(db_index=True)  # The id that they had as `SavedRules`.
    was_deleted = models.BooleanField(default=False)
    kept_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-kept_at", "id"]
