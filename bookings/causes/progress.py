"""Add up the money that an event has received, and set it against its goal."""

from dataclasses import dataclass

from django.db.models import Sum

from bookings.causes.editing import cause_of
from bookings.causes.models import Cause, LedgerEntry
from bookings.events.models import Event
from bookings.payments.models import TOTAL_AMOUNT, Payment, Refund
from bookings.reservations.checkin import door_figures


@dataclass(frozen=True, slots=True)
class Progress:
    cause: Cause
    received: int  # In minor units.

    @property
    def has_reached_goal(self) -> bool:
        return self.cause.goal is not None and self.received >= self.cause.goal


def progress_of(event: Event) -> Progress | None:
    """Return an event's cause with what it has received, or None if it has no cause."""
    cause = cause_of(event)
    return Progress(cause, received_so_far(event)) if cause else None


def received_so_far(event: Event) -> int:
    """Return what has come in by card, at the door and as other income, and is not going back.

    It leaves out what is only promised, and takes off no expense or prize.
    """
    paid = Payment.objects.filter(booking__event=event, status=Payment.Status.PAID)
    by_card = paid.aggregate(all=TOTAL_AMOUNT)["all"]
    refunds = Refund.objects.filter(payment__in=paid).exclude(status=Refund.Status.REPLACED)
    income = LedgerEntry.objects.filter(event=event, amount__gt=0, undoes=None, undone_by=None)
    refunded, other = (
        each.aggregate(all=Sum("amount", default=0))["all"] for each in (refunds, income)
    )
    door = door_figures(event)
    return int(by_card - refunded + door.takings - door.to_give_back + other)
