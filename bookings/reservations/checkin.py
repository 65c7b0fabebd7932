"""The door."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.capacity import filling, lock_event
from bookings.events.models import MAX_SEATS, Event
from bookings.reservations.booking import issue_tickets
from bookings.reservations.models import Booking, Ticket, TicketQuerySet
from core.players.models import Player
from core.refusal import Refused


def guest_list(event: Event) -> TicketQuerySet:
    """Everyone who holds a seat, in the order in which they booked."""
    tickets = Ticket.objects.live().filter(booking__event=event).select_related("player", "booking")
    return tickets.order_by("booking__created_at", "booking", "position")


def arrived(event: Event) -> TicketQuerySet:
    return guest_list(event).filter(checked_in_at__isnull=False)


def check_in(tickets: QuerySet[Ticket]) -> None:
    tickets.filter(checked_in_at=None).update(checked_in_at=timezone.now())


@transaction.atomic
def admit(event: Event, player: Player) -> Ticket:
    """Check in someone who is standing at the door. If she has no seat, one is added for her."""
    event = lock_event(event.pk)
    if not guest_list(event).filter(player=player).exists():
        if filling(event).left <= 0:
            if event.seats >= MAX_SEATS:
                raise Refused("sold_out", _("Sorry, this night is full."))
            event.seats += 1
            event.save(update_fields=["seats"])
        issue_tickets(Booking(event=event, name=player.name), [player])
    check_in(guest_list(event).filter(player=player))
    return guest_list(event).get(player=player)


def undo_check_in(tickets: QuerySet[Ticket]) -> None:
    tickets.update(checked_in_at=None)
