"""Notice when strangers may be filling a night with made-up bookings, and clear those."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.reservations import log_actions
from bookings.reservations.emails.notices import email_booker
from bookings.reservations.models import ACTIVE, Booking, Ticket
from bookings.reservations.waitlist import advance_waitlist, end_booking, lock_seats
from core.accounts.models import User
from core.audit.recording import record
from core.limits.networks import network_of
from core.limits.rates import BOOKINGS_BY_AN_ADDRESS, BOOKINGS_FROM_A_NETWORK
from core.outbox.jobs import enqueue_once
from core.ui.links import site_url

SHARE_FROM_ONE_NETWORK, SHARE_IN_A_BURST = 1 / 3, 3 / 4  # Of the night's seats.
# A group is suspect only with this many seats or bookings. A smaller one may be a family.
FEWEST_SEATS, FEWEST_BOOKINGS = 12, 6
FEWEST_TO_FILL_IT = 3  # But this many bookings are enough, if they take every seat.
BURST = timedelta(minutes=10)
CHECK_DELAY = timedelta(minutes=5)


def check_booking_rate(request: HttpRequest, email: str) -> str:
    """Count a booking against the limits for her network and address, and return the network.

    It refuses if she has booked too much. Call it outside the booking's lock.
    """
    BOOKINGS_FROM_A_NETWORK.spend(network := network_of(request))
    BOOKINGS_BY_AN_ADDRESS.spend(email)
    return network


def schedule_flood_check(event: Event, left_before: int, seats: int) -> None:
    """Queue a check for made-up bookings, if this booking takes the night past a threshold.

    The thresholds are a third of the seats, three quarters, and all of them.
    """
    taken = event.seats - left_before
    shares = (SHARE_FROM_ONE_NETWORK, SHARE_IN_A_BURST, 1)
    if any(taken < share * event.seats <= taken + seats for share in shares):
        at = timezone.now() + CHECK_DELAY
        enqueue_once(
            "reservations.warn_of_flood",
            event.venue_id,
            at,
            event_id=str(event.pk),
            site=site_url(),
        )


def suspects(event: Event) -> list[Booking]:
    """Return the bookings that may be made up, though they may well be real.

    Those are many from one network, or most of the night's seats within a few minutes.
    """
    return _suspects_among(event, list(_unverified_bookings([event])))


def events_with_suspects(events: Collection[Event]) -> set[UUID]:
    """Return the ids of those events that have bookings that may be made up."""
    made = defaultdict(list)
    for booking in _unverified_bookings(events):
        made[booking.event_id].append(booking)
    return {event.pk for event in events if _suspects_among(event, made[event.pk])}


def _unverified_bookings(events: Collection[Event]) -> QuerySet[Booking]:
    ahead = [each for each in events if each.is_ahead]
    used = Ticket.objects.filter(booking__event__in=ahead).exclude(checked_in_at=None, paid=None)
    made = Booking.objects.filter(event__in=ahead, status__in=ACTIVE, vouched_for=False)
    return made.exclude(network="").exclude(pk__in=used.values("booking")).order_by("created_at")


def _suspects_among(event: Event, bookings: list[Booking]) -> list[Booking]:
    by_network = defaultdict(list)
    for booking in bookings:
        by_network[booking.network].append(booking)
    found = {
        each
        for group in by_network.values()
        if _is_many(event, group, SHARE_FROM_ONE_NETWORK)
        for each in group
    }
    first = 0
    for last, booking in enumerate(bookings):
        while booking.created_at - bookings[first].created_at > BURST:
            first += 1
        is_the_end = (
            last + 1 == len(bookings)
            or bookings[last + 1].created_at - bookings[first].created_at > BURST
        )
        if is_the_end and _is_many(event, bookings[first : last + 1], SHARE_IN_A_BURST):
            found.update(bookings[first : last + 1])
    return [each for each in bookings if each in found]


def _is_many(event: Event, group: list[Booking], share: float) -> bool:
    seats = sum(each.seats for each in group)
    if seats >= event.seats and len(group) >= FEWEST_TO_FILL_IT:
        return True
    return seats >= share * event.seats and (seats >= FEWEST_SEATS or len(group) >= FEWEST_BOOKINGS)


@transaction.atomic
def cancel_suspects(event: Event, chosen: Collection[UUID], *, by: User | None = None) -> int:
    """Cancel the chosen bookings, and return how many there were.

    All go at once, so that no seat is offered to another of them. Each can be restored.
    """
    event, _left = lock_seats(event.pk)
    bookings = list(event.bookings.filter(pk__in=chosen, status__in=ACTIVE))
    freed = sum(map(end_booking, bookings))
    for booking in bookings:
        email_booker(booking)
    if bookings:
        record(by, log_actions.SUSPECTS_CANCELLED, event, names=bookings)
    advance_waitlist(event, freed=freed)
    return len(bookings)


@transaction.atomic
def vouch_for(event: Event, chosen: Collection[UUID], *, by: User | None = None) -> None:
    """Mark the chosen bookings as real, so that they are no longer suspects."""
    unmarked = lock_event(event.pk).bookings.filter(pk__in=chosen, vouched_for=False)
    if bookings := list(unmarked):
        unmarked.update(vouched_for=True, vouched_at=timezone.now())
        record(by, log_actions.VOUCHED_FOR, event, names=bookings)


@transaction.atomic
def undo_vouching(event: Event, at: datetime | None = None, *, by: User | None = None) -> None:
    """Make suspects again of the bookings that were marked as real `at` one time, or of all."""
    marked = lock_event(event.pk).bookings.filter(vouched_for=True)
    marked = marked.filter(vouched_at=at) if at else marked
    if bookings := list(marked):
        marked.update(vouched_for=False, vouched_at=None)
        record(by, log_actions.VOUCHING_UNDONE, event, names=bookings)
