"""Store an uploaded list while it is previewed."""

from datetime import timedelta
from uuid import uuid4

from django.db import models

from bookings.events.models import Event

KEPT_FOR = timedelta(days=1)


class Upload(models.Model):
    """An upload is a list that is being previewed.

    Exports hold more than names, so it is not kept for long.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    event = models.ForeignKey(Event, models.CASCADE, related_name="uploads")
    content = models.BinaryField()
