"""Define one line of an event's ledger."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from bookings.events.movements import Method, Movement

BY_CARD = "card"
METHODS = {BY_CARD: _("Card"), **dict(Method.choices)}


class Kind(TextChoices):
    CARD = "card", _("Cards")
    REFUND = "refund", _("Refunds")
    DOOR = "door", _("At the door")
    POT = "pot", _("Into the pot")
    PRIZE = "prize", _("Prize money")
    RAFFLE = "raffle", _("Raffle winnings")
    INCOME = "income", _("Other income")
    EXPENSE = "expense", _("Expenses")


OF_A_BENEFIT = (Kind.RAFFLE, Kind.INCOME, Kind.EXPENSE)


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
    by: str = ""  # The member of staff who moved it.
    method: str = ""  # A `Method`, or `BY_CARD`.
    # For a prize: each time that its cash moved. Their `in_cash` adds up to this line's.
    movements: tuple["Line", ...] = ()
    # For a card payment: what Stripe charged for it and its disputes, and what her bank took back.
    fee: int | None = 0  # None until it is known.
    disputed: int = 0

    @property
    def method_label(self) -> str:
        return str(METHODS.get(self.method, ""))


def movement_line(kind: Kind, name: str, what: str, moved: Movement) -> Line:
    """Return the line for one movement of money."""
    return Line(
        kind,
        name,
        what,
        moved.amount,
        moved.at,
        in_cash=moved.amount if moved.method == Method.CASH else 0,
        by=moved.by.label if moved.by else "",
        method=moved.method,
    )


def seats_in_words(count: int) -> str:
    return ngettext("%(count)s seat", "%(count)s seats", count) % {"count": count}


def join_notes(*notes: object) -> str:
    """Return the parts of a line's `what` as one text, leaving out any that is empty."""
    return " · ".join(map(str, filter(None, notes)))
