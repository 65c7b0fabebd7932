"""Store a night's volunteers, its cash boxes, and each count of a box."""

from datetime import date, timedelta
from uuid import uuid4

from django.db import models
from django.utils import timezone

from bookings.events.models import Event
from core.accounts.models import User
from core.venues.models import Venue

MAX_VOLUNTEERS = 100  # At one night, with those whose links are revoked.
MAX_IN_A_BOX = 10**11  # In minor units.


class CashBox(models.Model):
    """A cash box holds what its volunteers take. Each night also has one for all of its staff."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    event = models.ForeignKey(Event, models.CASCADE, related_name="cash_boxes")
    is_for_staff = models.BooleanField(default=False)
    starting_cash = models.PositiveBigIntegerField(default=0)  # In minor units.
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["event"], condition=models.Q(is_for_staff=True), name="one_box_for_staff"
            )
        ]

    @property
    def venue(self) -> Venue:
        return self.event.venue


class Volunteer(models.Model):
    """A volunteer works one night's door through her own link. Only a hash of its key is stored."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    event = models.ForeignKey(Event, models.CASCADE, related_name="volunteers")
    # An account that has her name, has no role and can never sign in. Actions record it as `by`.
    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    box = models.ForeignKey(CashBox, models.RESTRICT, related_name="volunteers")
    key_digest = models.CharField(max_length=64, unique=True)
    is_revoked = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at"]

    @property
    def venue(self) -> Venue:
        return self.event.venue

    @property
    def name(self) -> str:
        return self.user.label

    @property
    def last_day(self) -> date:
        """Return the last day on which her link works. It is not stored, as the night may move."""
        return self.event.local_start.date() + timedelta(days=1)

    @property
    def is_past(self) -> bool:
        return self.venue.today() > self.last_day

    @property
    def link_works(self) -> bool:
        return not (self.is_revoked or self.is_past or self.event.is_cancelled)

    @property
    def link_mark(self) -> str:
        """Return a text that changes whenever her link does, and that opens nothing."""
        return f"{self.key_digest[:12]}{self.is_revoked:d}"


class CashCount(models.Model):
    """A count says what was in a box, and what should have been. A recount is another row."""

    uid = models.UUIDField(unique=True, default=uuid4)  # A client may choose it, to repeat safely.
    box = models.ForeignKey(CashBox, models.CASCADE, related_name="counts")
    # All of these are in minor units.
    cash = models.PositiveBigIntegerField()
    taken_out = models.PositiveBigIntegerField(default=0)  # Before the count, as for a prize.
    expected_cash = models.BigIntegerField()
    checks = models.PositiveBigIntegerField(null=True)  # None if they were not added up.
    expected_checks = models.BigIntegerField()
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    @property
    def cash_over(self) -> int:
        """Return how much more cash there was than there should be. Below zero, it was short."""
        return self.cash + self.taken_out - self.expected_cash

    @property
    def checks_over(self) -> int | None:
        return None if self.checks is None else self.checks - self.expected_checks
