from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bookings.events.models import Event
from core.players.models import NAME_LENGTH, Player
from core.ui.links import KEY_LENGTH, new_key
from core.venues.models import Venue


class Status(models.TextChoices):
    CONFIRMED = "confirmed", _("Confirmed")
    CANCELLED = "cancelled", _("Cancelled")


class Booking(models.Model):
    """One party. Its first ticket is the booker's."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    event = models.ForeignKey(Event, models.CASCADE, related_name="bookings")
    name = models.CharField(max_length=NAME_LENGTH)
    email = models.EmailField(blank=True)
    seats = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.CONFIRMED)
    # Hashes of the id that the client gave its request, and of what that request asked for.
    request_id = models.CharField(max_length=64, blank=True)
    request_digest = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    mailed_at = models.DateTimeField(null=True)  # When its ticket was last queued for mail.

    class Meta:
        constraints = [
            models.CheckConstraint(condition=models.Q(seats__gt=0), name="party_has_seats"),
            models.UniqueConstraint(
                fields=["event", "request_id"],
                condition=~models.Q(request_id=""),
                name="one_booking_per_request",
            ),
        ]

    @property
    def venue(self) -> Venue:
        return self.event.venue

    @property
    def is_live(self) -> bool:
        return self.status == Status.CONFIRMED


class TicketQuerySet(models.QuerySet["Ticket"]):
    def live(self) -> "TicketQuerySet":
        return self.filter(booking__status=Status.CONFIRMED)

    def whole(self) -> "TicketQuerySet":
        return self.select_related("player", "booking__event__venue")


class Ticket(models.Model):
    """One person's seat. Its key is her link: ticket, then seat card, then results."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    booking = models.ForeignKey(Booking, models.CASCADE, related_name="tickets")
    position = models.PositiveIntegerField()  # 0 for the booker, then her guests.
    player = models.ForeignKey(Player, models.RESTRICT, related_name="tickets")
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    checked_in_at = models.DateTimeField(null=True)

    objects = TicketQuerySet.as_manager()

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["booking", "position"], name="one_ticket_per_place")
        ]

    def get_absolute_url(self) -> str:
        return reverse("ticket", args=[self.key])

    @property
    def venue(self) -> Venue:
        return self.booking.venue
