"""These models store webhook endpoints and the log of their deliveries."""

from uuid import uuid4

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from core.venues.models import Venue

URL_LENGTH = 500
MAX_ENDPOINTS = 5


class Endpoint(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    venue = models.ForeignKey(Venue, models.CASCADE, related_name="endpoints")
    url = models.URLField(max_length=URL_LENGTH)
    sealed_secret = models.TextField()
    rests_until = models.DateTimeField(null=True)  # It is overloaded, or asked us to wait.
    paused_at = models.DateTimeField(null=True)  # Its messages wait until the owner resumes it.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["venue", "url"], name="one_endpoint_per_url")
        ]


class Delivery(models.Model):
    """A delivery is one message to one endpoint. Its id stays the same through every try."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    endpoint = models.ForeignKey(Endpoint, models.CASCADE, related_name="deliveries")
    kind = models.CharField(max_length=30)
    data = models.JSONField()
    at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveIntegerField(default=0)
    delivered = models.BooleanField(default=False)
    answer = models.CharField(max_length=200, blank=True)  # The server's answer to the latest try.

    @property
    def status_in_words(self) -> str:
        if self.delivered:
            return _("Delivered")
        return _("Failing") if self.attempts and not self.endpoint.paused_at else _("Waiting")

    @property
    def badge_class(self) -> str:
        """Return the CSS class that colors the status."""
        if self.delivered:
            return "good"
        return "bad" if self.attempts else ""
