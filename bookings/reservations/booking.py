"""Taking and freeing seats."""

import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from datetime import timedelta
from hashlib import sha256
from uuid import UUID

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bookings.events.capacity import filling, lock_event
from bookings.events.models import Event
from bookings.reservations.models import Booking, Status, Ticket
from core.outbox.jobs import enqueue
from core.players.matching import player_for
from core.players.models import Player
from core.players.names import key_of
from core.refusal import Refused
from core.ui.links import site_url

MAX_GUESTS = 19
GAP_BETWEEN_MAILS = timedelta(minutes=10)


@dataclass(frozen=True, slots=True)
class Party:
    name: str
    email: str
    guests: tuple[str, ...] = ()

    @property
    def digest(self) -> str:
        return _hash(json.dumps(astuple(self)))


def seats_booked(events: Sequence[Event]) -> dict[UUID, int]:
    live = Booking.objects.filter(event__in=events, status=Status.CONFIRMED)
    return dict(live.values_list("event").annotate(Sum("seats")))


@transaction.atomic
def book(event: Event, party: Party, *, request_id: str = "", by_staff: bool = False) -> Booking:
    """Seat the whole party or nobody. Staff may also book a draft, or a night that runs late."""
    event = lock_event(event.pk)
    if earlier := earlier_booking(event, request_id):
        if earlier.request_digest != party.digest:
            reason = _("This Idempotency-Key was used for a different booking.")
            raise Refused("idempotency_key_reused", reason, status=422)
        return earlier
    if event.booking_closed or not (event.takes_bookings or by_staff):
        raise Refused("booking_closed", _("This night is not taking bookings."))
    _check_room_for(event, 1 + len(party.guests))
    # Nobody can sit in two seats, so a second booking in her name is for someone else.
    booker_email = "" if booking_of(event, party) else party.email
    players = [player_for(event.venue, party.name, booker_email)]
    players += [player_for(event.venue, guest) for guest in party.guests]
    booking = Booking(event=event, name=party.name, email=party.email, request_digest=party.digest)
    booking.request_id = request_id and _hash(request_id)
    issue_tickets(booking, players)
    mail_ticket(booking)
    return booking


def issue_tickets(booking: Booking, players: Sequence[Player]) -> None:
    """Save a new booking with a ticket for each player. The caller has made sure of the seats."""
    booking.seats = len(players)
    booking.save(force_insert=True)
    Ticket.objects.bulk_create(
        Ticket(booking=booking, position=at, player=player) for at, player in enumerate(players)
    )


def earlier_booking(event: Event, request_id: str) -> Booking | None:
    return event.bookings.filter(request_id=_hash(request_id)).first() if request_id else None


def booking_of(event: Event, party: Party) -> Booking | None:
    """The booking that this name and address already have for the event."""
    hers = Ticket.objects.live().filter(
        booking__event=event, player__email=party.email, player__name_key=key_of(party.name)
    )
    ticket = hers.select_related("booking").first() if party.email else None
    return ticket.booking if ticket else None


@transaction.atomic
def mail_ticket(booking: Booking) -> None:
    now = timezone.now()
    lately = booking.mailed_at and now - booking.mailed_at < GAP_BETWEEN_MAILS
    if booking.email and not lately:
        booking.mailed_at = now
        booking.save(update_fields=["mailed_at"])
        enqueue(
            "reservations.mail_ticket",
            venue_id=booking.event.venue_id,
            booking_id=str(booking.pk),
            site=site_url(),
        )


@transaction.atomic
def cancel(booking: Booking) -> Booking:
    """Free the party's seats."""
    lock_event(booking.event_id)
    booking.status = Status.CANCELLED
    booking.save(update_fields=["status"])
    return booking


@transaction.atomic
def reinstate(booking: Booking) -> Booking:
    """Undo a cancellation, if the seats are still free."""
    event = lock_event(booking.event_id)
    booking.refresh_from_db()
    if booking.is_live:
        return booking
    _check_room_for(event, booking.seats)
    seated = Ticket.objects.live().filter(booking__event=event)
    if seated.filter(player__in=booking.tickets.values("player")).exists():
        raise Refused("already_booked", _("%(name)s has booked again.") % {"name": booking.name})
    booking.status = Status.CONFIRMED
    booking.save(update_fields=["status"])
    return booking


def _check_room_for(event: Event, seats: int) -> None:
    left = filling(event).left
    if left <= 0:
        raise Refused("sold_out", _("Sorry, this night is full."))
    if left < seats:
        reason = ngettext(
            "Only %(left)s seat is left, and this party needs %(seats)s.",
            "Only %(left)s seats are left, and this party needs %(seats)s.",
            left,
        )
        raise Refused("sold_out", reason % {"left": left, "seats": seats}, field="guests")


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()
