"""Hold the queries that every booking makes, compiled once."""

from uuid import UUID

from django.db.models import QuerySet, prefetch_related_objects

from bookings.reservations.models import ACTIVE, Booking, Ticket
from core.compiled import compiled, preload


@compiled
def by_request(event_id: UUID, request_id: str) -> QuerySet[Booking]:
    return Booking.objects.filter(event=event_id, request_id=request_id).exclude(request_id="")


@compiled
def by_form(event_id: UUID, form_id: str) -> QuerySet[Booking]:
    return Booking.objects.filter(event=event_id, form_id=form_id, status__in=ACTIVE)


@compiled
def held_by(event_id: UUID, player_id: UUID) -> QuerySet[Ticket]:
    hers = Ticket.objects.active().filter(booking__event=event_id, player=player_id)
    return hers.select_related("booking")


@compiled
def ticket_by_key(key: str) -> QuerySet[Ticket]:
    return Ticket.objects.with_related().filter(key=key)


@compiled
def party_of(booking_id: UUID) -> QuerySet[Ticket]:
    return Ticket.objects.filter(booking=booking_id).select_related("player")


@compiled
def _booking(booking_id: UUID) -> QuerySet[Booking]:
    return Booking.objects.select_related("event__venue").filter(pk=booking_id)


def whole_booking(booking_id: UUID) -> Booking | None:
    """Return a booking with its event, venue, tickets and players loaded, or None."""
    booking = _booking.first(booking_id)
    return booking and with_party(booking)


def with_party(booking: Booking) -> Booking:
    """Load a booking's tickets, players and purchases, and return it."""
    preload(booking, "tickets", party_of(booking.pk))
    if booking.event.has_price_list:
        prefetch_related_objects([booking], "tickets__kind", "purchases")
    return booking
