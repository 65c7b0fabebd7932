"""Find the bookings that were canceled after the cut-off, so that nobody is charged twice."""

from collections import defaultdict
from uuid import UUID

from django.db.models import QuerySet

from bookings.events.models import Event
from bookings.reservations.finding import parties_called
from bookings.reservations.models import ACTIVE, Booking, PaidBy, Status, Ticket
from bookings.reservations.payment_hooks import payment_provider
from core.players.names import name_key

MOST_SHOWN = 3  # At the door, for the letters typed so far.


def was_canceled_late(booking: Booking) -> bool:
    """Return whether a booking is canceled, and the venue has kept card money that it could use."""
    is_canceled = booking.status == Status.CANCELLED
    return is_canceled and _canceled_late(booking.event).filter(pk=booking.pk).exists()


def booking_to_get_back(event: Event, name: str, email: str | None = None) -> Booking | None:
    """Return the booking that was paid for and canceled under this name, and any given address."""
    hers = (
        each
        for each in _canceled_late(event)
        if name_key(each.name) == name_key(name) and email in (None, each.email)
    )
    active = Ticket.objects.active().filter(booking__event=event)
    return next((e for e in hers if not active.filter(player=e.own_ticket.player_id)), None)


def late_cancelers(event: Event, typed: str) -> list[Booking]:
    """Return the first few parties with a typed name that paid and canceled.

    Someone who has a new booking is left out once its seats are paid for or free.
    """
    canceled = list(_canceled_late(event)) if typed else []
    called = parties_called(event, typed) if canceled else set()
    found = (each for each in canceled if each.pk in called)
    return [each for each in found if all(map(owes_for_a_seat, new_bookings(each)))][:MOST_SHOWN]


def owes_for_a_seat(booking: Booking) -> bool:
    return any(each.due for each in booking.tickets.all())


def new_bookings(canceled: Booking) -> list[Booking]:
    """Return the other active bookings in which someone has the name of this one's booker."""
    active = canceled.event.bookings.filter(status__in=ACTIVE).exclude(pk=canceled.pk)
    return list(active.filter(tickets__player__name_key=name_key(canceled.name)).distinct())


def card_payers(event: Event) -> dict[str, set[UUID]]:
    """Return the bookings that a card paid for, confirmed or canceled late, by their name's key."""
    paid = event.bookings.filter(status=Status.CONFIRMED, tickets__paid_by=PaidBy.CARD)
    by_name = defaultdict(set)
    for bookings in (paid, _canceled_late(event)):
        for pk, name in bookings.values_list("pk", "name"):
            by_name[name_key(name)].add(pk)
    return by_name


def _canceled_late(event: Event) -> QuerySet[Booking]:
    if not event.venue.takes_card_payments:
        return event.bookings.none()
    return payment_provider().with_kept_money(event.bookings.filter(status=Status.CANCELLED))
