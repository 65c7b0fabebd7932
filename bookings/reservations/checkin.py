"""Check people in at the door, and record what they pay there.

Each step sets a state and never flips one, so two people can take the same step at once.
"""

from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import Count, Q, QuerySet, Sum
from django.utils import timezone

from bookings.events.models import Event
from bookings.reservations.models import Booking, PaidBy, Status, Ticket, TicketQuerySet


@dataclass(frozen=True, slots=True)
class DoorFigures:
    """These are the head counts and the money that the door shows."""

    booked: int
    here: int
    owing: int  # People who are here and have not paid.
    owed: int
    takings: int  # At the door.
    prepaid: int  # People who paid by card.
    to_give_back: int  # The part of the takings that is from cancelled bookings.


def guest_list(event: Event) -> TicketQuerySet:
    """Return the ticket of everyone who holds a seat, in the order in which they booked."""
    tickets = Ticket.objects.live().filter(booking__event=event).select_related("player", "booking")
    return tickets.order_by("booking__created_at", "booking", "position")


def arrived(event: Event) -> TicketQuerySet:
    """Return the tickets on the guest list that are checked in."""
    return guest_list(event).filter(checked_in_at__isnull=False)


def check_in(tickets: QuerySet[Ticket]) -> datetime:
    """Check in the tickets that are not checked in yet, and return the time put on them."""
    _update_tickets(tickets.filter(checked_in_at=None), checked_in_at=(now := timezone.now()))
    return now


def undo_check_in(tickets: QuerySet[Ticket]) -> None:
    _update_tickets(tickets, checked_in_at=None)


def mark_paid(tickets: QuerySet[Ticket], price: int) -> None:
    _update_tickets(tickets.filter(paid=None), paid=price, paid_by=PaidBy.DOOR)


def give_free(tickets: QuerySet[Ticket]) -> None:
    """Make the unpaid tickets free of charge."""
    _update_tickets(tickets.filter(paid=None), paid=0, paid_by=PaidBy.GIFT)


def mark_unpaid(tickets: QuerySet[Ticket]) -> None:
    """Mark tickets as unpaid, except those paid by card. Only a refund undoes a card payment."""
    _update_tickets(tickets.exclude(paid_by=PaidBy.CARD), paid=None, paid_by=PaidBy.DOOR)


@transaction.atomic
def _update_tickets(tickets: QuerySet[Ticket], **values: datetime | int | str | None) -> None:
    Booking.objects.filter(pk__in=tickets.values("booking")).update(updated_at=timezone.now())
    tickets.update(**values)


def door_figures(event: Event) -> DoorFigures:
    live, unpaid = Q(booking__status=Status.CONFIRMED), Q(paid=None)
    here = live & Q(checked_in_at__isnull=False)
    at_the_door = Q(paid_by=PaidBy.DOOR)
    figures = Ticket.objects.filter(booking__event=event).aggregate(
        booked=Count("pk", filter=live),
        here=Count("pk", filter=here),
        owing=Count("pk", filter=here & unpaid),
        takings=Sum("paid", filter=at_the_door, default=0),
        prepaid=Count("pk", filter=live & Q(paid_by=PaidBy.CARD)),
        to_give_back=Sum("paid", filter=at_the_door & ~live, default=0),
    )
    return DoorFigures(**figures, owed=figures["owing"] * event.price)
