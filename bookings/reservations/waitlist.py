"""Pass free seats down the waitlist.

Every action on seats does this first, so nobody can jump the line.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Count, F, Max, Min, Q, QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.reservations.added_seats import adopt_added_seats, take_away_added_seats
from bookings.reservations.deadlines import offer_deadline
from bookings.reservations.emails.notices import Notice, can_answer_by_mail, email_booker
from bookings.reservations.kept_seats import Keeping
from bookings.reservations.models import ACTIVE, SEATED, Booking, Status
from bookings.reservations.saving import save_with_webhooks_and_refunds
from bookings.reservations.stock import claim_stock
from core.compiled import compiled
from core.outbox.jobs import enqueue
from core.refusal import Refused
from core.ui.links import site_url


def seats_taken(events: Sequence[Event]) -> dict[UUID, int]:
    """Return the seats that are confirmed, offered or held at each event, by its id."""
    return dict(_taken_at(events[0].pk) if len(events) == 1 else _taken(event__in=events))


def empty_seats(event: Event) -> int:
    """Return how many seats no party has. Staff may use them all, even if some are off sale."""
    return event.seats - seats_taken([event]).get(event.pk, 0)


def _taken(**which: object) -> QuerySet[Booking, tuple[UUID, int]]:
    seated = Booking.objects.filter(status__in=SEATED, **which)
    return seated.values_list("event").annotate(taken=Sum(F("seats") + F("extra_seats")))


@compiled
def _taken_at(event_id: UUID) -> QuerySet[Booking, tuple[UUID, int]]:
    return _taken(event=event_id)


class _Tally(NamedTuple):
    """This is what advancing a waitlist must know first. Usually there is nothing more to do."""

    taken: int = 0
    parties_waiting: int = 0
    first_deadline: datetime | None = None

    @classmethod
    def of(cls, event: Event) -> "_Tally":
        _event_id, *figures = _tally_at.first(event.pk) or [None]
        return cls(*figures)


@compiled
def _tally_at(event_id: UUID) -> QuerySet[Booking, tuple[Any, ...]]:
    active, seated = Booking.objects.filter(event=event_id, status__in=ACTIVE), Q(status__in=SEATED)
    return active.values_list("event").annotate(
        taken=Sum(F("seats") + F("extra_seats"), filter=seated, default=0),
        parties_waiting=Count("pk", filter=~seated),
        first_deadline=Min("expires_at", filter=seated),
    )


def _in_line(event: Event, most_seats: int) -> QuerySet[Booking]:
    return event.bookings.filter(status=Status.WAITING, seats__lte=most_seats).order_by("place")


def lock_seats(event_id: UUID) -> tuple[Event, int]:
    """Lock an event and advance its waitlist.

    Return the event, and how many seats are on sale.
    """
    event = lock_event(event_id)
    return event, advance_waitlist(event)


def lock_booking(booking: Booking) -> int:
    """Do `lock_seats` for a booking's event, reload the booking, and return the seats on sale."""
    event, left = lock_seats(booking.event_id)
    booking.refresh_from_db()
    booking.event = event
    return left


def advance_waitlist(event: Event, site: str = "", *, freed: int = 0) -> int:
    """End the offers that have run out, then offer empty seats to the first parties that fit.

    Of the seats that were just `freed`, those that fit nobody are kept for the line. Return how
    many seats are on sale.
    """
    now, tally = timezone.now(), _Tally.of(event)
    if tally.first_deadline and tally.first_deadline <= now:
        freed += _expire_overdue(event, now, site)
        tally = _Tally.of(event)
    left = event.seats - tally.taken
    kept = Keeping(event, now, free=left, freed=freed)
    can_offer = tally.parties_waiting and left > 0 and event.is_ahead
    for booking in _in_line(event, left) if can_offer else []:
        if booking.seats <= left - kept.closed_to(booking) and claim_stock(booking):
            left -= booking.seats
            _offer_seats(booking, now, site)
            kept.give_to(booking)
    if until := kept.save():
        _schedule_advance(event, until, site)
    return left - kept.seats


def fit_bookings_to_event(event: Event) -> None:
    """Adjust the offers after a change to the event.

    Fewer seats take back the latest offers, but never a booking: that is refused.
    """
    now = timezone.now()
    adopt_added_seats(event)
    freed = _expire_overdue(event, now, "")
    if event.starts_at > now and event.kept_seats.filter(until__gt=event.starts_at).update(
        until=event.starts_at
    ):
        _schedule_advance(event, event.starts_at, "")
    over = -empty_seats(event)
    for booking in event.bookings.filter(status=Status.OFFERED).order_by("-place"):
        if over > 0 or event.is_cancelled:
            over -= booking.seats
            withdraw_offer(booking)
        elif booking.expires_at and booking.expires_at > event.starts_at > now:
            _offer_seats(booking, now, "")  # The night has moved to before her deadline.
    if over > 0:
        reason = _("%(taken)s seats are booked. Cancel some bookings before you go below that.")
        raise Refused("seats_booked", reason % {"taken": event.seats + over}, field="seats")
    advance_waitlist(event, freed=freed)


def end_booking(booking: Booking) -> int:
    """Cancel an active booking, and return how many seats that frees for others.

    Call it with the event locked, and then advance the waitlist.
    """
    # Seats that were only held for a checkout go straight back on sale.
    given_up = booking.seats if booking.status in SEATED and not booking.awaits_payment else 0
    booking.seats_taken_away = take_away_added_seats(booking, given_up)
    booking.status, booking.expires_at, booking.added_to = Status.CANCELLED, None, None
    save_with_webhooks_and_refunds(booking)
    return given_up - booking.seats_taken_away


def withdraw_offer(booking: Booking) -> None:
    """Take an offer back. Her place in line is kept."""
    booking.status, booking.expires_at = Status.WAITING, None
    save_with_webhooks_and_refunds(booking)
    if not booking.event.is_cancelled:
        email_booker(booking, Notice.WITHDRAWN)
    elif booking.unasked:  # The mail to everyone leaves out those who are only lined up.
        email_booker(booking, Notice.CALLED_OFF)


def last_place(event: Event) -> int:
    """Return the place for a party that joins the end of the waitlist."""
    last = event.bookings.aggregate(place=Max("place"))["place"] or 0
    return int(max(last, 0, *event.kept_seats.values_list("last_place", flat=True))) + 1


def parties_ahead(booking: Booking) -> int:
    return booking.event.bookings.filter(status=Status.WAITING, place__lt=booking.place).count()


def _expire_overdue(event: Event, now: datetime, site: str) -> int:
    """End the offers and holds that have run out, and return the seats that the offers had."""
    freed = 0
    for booking in event.bookings.filter(status__in=SEATED, expires_at__lte=now):
        freed += booking.seats if booking.status == Status.OFFERED else 0
        if booking.is_confirmed:
            booking.expires_at = None  # Only her extra seats go.
        else:
            booking.status = Status.EXPIRED
        save_with_webhooks_and_refunds(booking)
        if event.is_ahead and not (booking.is_confirmed or booking.was_never_paid):
            email_booker(booking, site=site)
    return freed


def _offer_seats(booking: Booking, now: datetime, site: str) -> None:
    event = booking.event
    booking.status = Status.OFFERED
    # In a club, someone whom no mail reaches is asked by a person.
    by_word_of_mouth = event.venue.is_private and not can_answer_by_mail(booking)
    booking.expires_at = None if by_word_of_mouth else offer_deadline(event, now)
    save_with_webhooks_and_refunds(booking)
    email_booker(booking, site=site)
    schedule_expiry(booking, site)


def schedule_expiry(booking: Booking, site: str = "") -> None:
    """Queue the job that ends a booking's offer or hold, if it has a deadline."""
    if booking.expires_at:
        _schedule_advance(booking.event, booking.expires_at, site)


def _schedule_advance(event: Event, at: datetime, site: str) -> None:
    arguments = {"event_id": str(event.pk), "site": site or site_url()}
    enqueue("reservations.pass_offers_on", venue_id=event.venue_id, at=at, **arguments)
