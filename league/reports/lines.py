"""Define one line of an event's ledger."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class Kind(TextChoices):
    CARD = "card", _("Cards")
    REFUND = "refund", _("Refunds")
    DOOR = "door", _("At the door")
    POT = "pot", _("Into the pot")
    PRIZE = "prize", _("Prize money")


@dataclass(frozen=True, slots=True)
class Line:
    kind: Kind
    name: str
    what: str
    amount: int  # In minor units. What goes out is below zero.
    at: datetime | None = None
    payment: UUID | None = None
    owed: int = 0  # It has yet to go out, and so is in no total.
    in_cash: int = 0  # What it put into the cash box, or took out of it.
