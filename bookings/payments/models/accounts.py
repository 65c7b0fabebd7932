"""Store a venue's Stripe key and its terms."""

from uuid import uuid4

from django.db import models
from django.utils import timezone

from core.venues.models import Venue

MOST_REFUND_HOURS = 24 * 90
PROBLEM_LENGTH = 400


class Account(models.Model):
    """An account holds a venue's Stripe key and terms. Its id is in the address of its webhook."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    venue = models.OneToOneField(Venue, models.CASCADE, related_name="stripe")
    sealed_key = models.TextField()
    sealed_webhook_secret = models.TextField(blank=True)
    is_test = models.BooleanField()
    # A seat that is given up this long before the start is refunded. With None, none is.
    refund_hours = models.PositiveIntegerField(null=True, default=24)
    # Whether nights that are paid at the door can also be paid ahead, by card.
    for_door_nights = models.BooleanField(default=True)
    trouble = models.CharField(max_length=PROBLEM_LENGTH, blank=True)  # The latest call's error.
    heard_at = models.DateTimeField(null=True)  # When its latest webhook came.
    refunds_read_at = models.DateTimeField(default=timezone.now)
    may_read_costs = models.BooleanField(default=True)  # The key can see fees and disputes.
