"""Define what every movement of money has, whether it is at the door or for a prize."""

from typing import Any, Self
from uuid import uuid4

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bookings.events.models import Event
from core.accounts.models import User
from core.audit.actions import Money


class Method(models.TextChoices):
    CASH = "cash", _("Cash")
    CHECK = "check", _("Check")
    OTHER = "other", _("Another way")


class Movement(models.Model):
    """A movement is one sum that staff took, gave back or paid out at an event.

    It is never changed or deleted. An undo is another row, and what is owed is worked out from all
    of them. Each kind of movement is a subclass, in the app that knows what the money was for.
    """

    uid = models.UUIDField(unique=True, default=uuid4)  # A client may choose it, to repeat safely.
    event = models.ForeignKey(Event, models.CASCADE, related_name="%(class)ss")
    amount = models.BigIntegerField()  # In minor units. What goes out is below zero.
    currency = models.CharField(max_length=3)
    method = models.CharField(max_length=5, choices=Method, default=Method.CASH)
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undone_by")
    # Release 0.1.0 kept neither of these.
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(null=True, default=timezone.now)

    class Meta:
        abstract = True
        ordering = ["pk"]

    def save(self, *args: Any, **options: Any) -> None:
        if self.pk:
            raise TypeError("A movement cannot be changed. Add one that undoes it.")
        super().save(*args, **options)

    @property
    def locale(self) -> str:
        return str(self.event.locale)

    @property
    def money(self) -> Money:
        """Return the sum that moved, whichever way it went."""
        return Money(abs(self.amount), self.currency)

    def reversal(self, by: User | None) -> Self:
        """Return the movement that undoes this one, not yet saved."""
        same = {each.attname: getattr(self, each.attname) for each in self._meta.concrete_fields}
        for name in ("id", "uid", "at", "by_id", "undoes_id"):
            del same[name]
        return type(self)(**same | {"amount": -self.amount}, undoes=self, by=by)
