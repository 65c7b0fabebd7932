"""The door."""

from django.db.models import QuerySet
from django.utils import timezone

from bookings.events.models import Event
from bookings.reservations.models import Ticket, TicketQuerySet


def guest_list(event: Event) -> TicketQuerySet:
    """Everyone who holds a seat, in the order in which they booked."""
    tickets = Ticket.objects.live().filter(booking__event=event).select_related("player", "booking")
    return tickets.order_by("booking__created_at", "booking", "position")


def arrived(event: Event) -> TicketQuerySet:
    return guest_list(event).filter(checked_in_at__isnull=False)


def check_in(tickets: QuerySet[Ticket]) -> None:
    tickets.filter(checked_in_at=None).update(checked_in_at=timezone.now())


def undo_check_in(tickets: QuerySet[Ticket]) -> None:
    tickets.update(checked_in_at=None)
