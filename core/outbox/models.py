"""These models store waiting jobs, and the heartbeats of the processes that run them."""

from django.db import models
from django.utils import timezone


class Job(models.Model):
    """A job is work that is still to be done. Its row is deleted when it succeeds."""

    name = models.CharField(max_length=60)
    arguments = models.JSONField()
    # The venue whose staff may see and retry it. No foreign key, as venues are a higher package.
    venue_id = models.UUIDField(null=True, db_index=True)
    urgent = models.BooleanField(default=False)
    # While a worker holds the job, this is the end of its lease. None once it has been given up.
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    attempts = models.PositiveIntegerField(default=0)
    last_error = models.CharField(max_length=300, blank=True)
    created_at = models.DateTimeField(default=timezone.now)


class Heartbeat(models.Model):
    """A heartbeat records when a worker, or beat, last showed that it was running."""

    name = models.CharField(max_length=10, primary_key=True)
    at = models.DateTimeField()
