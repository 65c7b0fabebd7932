"""Stores each event's lobby, and the people who have typed their names into it."""

from datetime import timedelta
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from bookings.events.models import Event
from bookings.reservations.models import Ticket
from core.players.models import NAME_LENGTH
from core.ui.links import KEY_LENGTH, new_key
from games.nights.models import CODE_LENGTH, new_code

# A lobby whose night is never ended stops this long after the night's time, or its own opening.
LIFETIME = timedelta(hours=12)


class Lobby(models.Model):
    """Holds the code by which people add themselves to one event."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="+")
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)  # In the QR code.
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)  # For typing.
    # Until the game starts, nobody has to be approved. A latecomer always has to be.
    admits_at_once = models.BooleanField(default=False)
    is_open = models.BooleanField(default=True)  # False once the host has closed it.
    opened_at = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("lobby_join", args=[self.key])

    @property
    def needs_approval(self) -> bool:
        """Return whether someone who joins now has to wait for staff."""
        return not self.admits_at_once or self.event.booking_closed


class Arrival(models.Model):
    """Records that one browser asked to join. It holds no seat, and is deleted after the night."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        ADMITTED = "admitted"
        REFUSED = "refused"

    id = models.UUIDField(primary_key=True, default=uuid4)
    lobby = models.ForeignKey(Lobby, models.CASCADE, related_name="arrivals")
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)  # Her own page.
    browser = models.CharField(max_length=64)  # A hash of her browser's cookie.
    name = models.CharField(max_length=NAME_LENGTH, blank=True)  # As she typed it.
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    # Not a foreign key, because a ticket that is handed on gets a key that she must not follow.
    ticket_key = models.CharField(max_length=KEY_LENGTH, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at", "pk"]
        indexes = [models.Index(fields=["lobby", "browser"])]

    def get_absolute_url(self) -> str:
        return reverse("lobby_wait", args=[self.key])

    @property
    def is_waiting(self) -> bool:
        return self.status == self.Status.WAITING

    @property
    def is_refused(self) -> bool:
        return self.status == self.Status.REFUSED


class MatchedTicket(models.Model):
    """Marks a ticket whose link went to a phone that staff took for a returning player's.

    The link then opens her night, but does not prove that the player's other nights are hers.
    """

    ticket = models.OneToOneField(Ticket, models.CASCADE, primary_key=True, related_name="+")
