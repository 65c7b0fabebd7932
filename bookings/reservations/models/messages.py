"""Store the messages that staff send."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bookings.events.models import Event
from core.accounts.models import User

SUBJECT_LENGTH = 120
MESSAGE_LENGTH = 5000


class Audience(models.TextChoices):
    BOOKED = "booked", _("Everyone with a seat")
    BOOKED_AND_WAITING = "waiting", _("Everyone with a seat or on the waitlist")
    PAST_PLAYERS = "past", _("People who came before, and have not booked this night")


class Message(models.Model):
    """A message is what staff wrote to people about an event.

    Its id comes from the form, so it is sent once.
    """

    id = models.UUIDField(primary_key=True)
    event = models.ForeignKey(Event, models.CASCADE, related_name="messages")
    audience = models.CharField(max_length=10, choices=Audience)
    subject = models.CharField(max_length=SUBJECT_LENGTH)
    body = models.TextField()  # Markdown.
    recipients = models.PositiveIntegerField()
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
