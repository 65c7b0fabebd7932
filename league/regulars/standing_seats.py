"""Keep a regular's seat at every date of a series, until she gives it up."""

from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.events.series import lock_series
from bookings.reservations.booking import book, cancel, reinstate
from bookings.reservations.booking_checks import check_room
from bookings.reservations.earlier_bookings import booking_of
from bookings.reservations.emails.reminders import plan_reminders
from bookings.reservations.models import Booking, Status, Ticket
from bookings.reservations.party import Party
from bookings.reservations.waitlist import lock_booking
from core.accounts.models import User
from core.audit.recording import record
from core.outbox.jobs import enqueue, enqueue_once
from core.refusal import Refused
from core.ui.links import site_url
from games.nights.models import Night
from league.regulars import log_actions
from league.regulars.models import StandingSeat
from league.regulars.rebooking import needs_no_form

NIGHTS_OF_A_REGULAR = 2
TOLD_DATE_BY_DATE = timedelta(weeks=2)
TIME_FOR_EVERY_DATE = timedelta(minutes=2)


def open_dates(series_id: UUID) -> list[Event]:
    """Return the coming dates of a series at which a seat can be kept for her."""
    events = Event.objects.filter(
        series=series_id, starts_at__gt=timezone.now(), booking_closed=False
    )
    return [
        each for each in events.published().coming().select_related("venue") if needs_no_form(each)
    ]


def may_stand(ticket: Ticket) -> bool:
    """Return whether a ticket's holder may ask for a standing seat.

    She must have played on this very ticket, so that nobody gets one by booking in her name.
    """
    series, played = (
        ticket.event.series_id,
        ticket.player.entrances.filter(night__status=Night.Status.FINISHED),
    )
    if not (series and ticket.player.email and ticket.is_valid):
        return False
    nights = set(played.values_list("night", flat=True))
    return (
        ticket.event.pk in nights
        and len(nights) >= NIGHTS_OF_A_REGULAR
        and bool(open_dates(series))
    )


def seat_behind(ticket: Ticket) -> StandingSeat | None:
    """Return the standing seat that a ticket asked for, or that made it."""
    if not ticket.event.series_id:
        return None
    seat = StandingSeat.objects.filter(series=ticket.event.series_id, player=ticket.player).first()
    is_its = seat and (
        seat.ticket == ticket.pk or seat.bookings.filter(pk=ticket.booking_id).exists()
    )
    return seat if is_its else None


@transaction.atomic
def take_standing_seat(ticket: Ticket) -> StandingSeat:
    """Give a regular a standing seat, book its dates, and mail her its link."""
    if not (ticket.event.series_id and may_stand(ticket)):
        raise Refused(
            "not_a_regular", _("A standing seat is for those who have played here twice.")
        )
    series = lock_series(ticket.event.series_id)
    seat, is_new = series.standing_seats.get_or_create(
        player=ticket.player, defaults={"ticket": ticket.pk}
    )
    if is_new:
        record(None, log_actions.SEAT_TAKEN, series.venue, name=ticket.player)
        enqueue(
            "regulars.mail_standing_seat",
            venue_id=series.venue_id,
            at=None,
            seat_id=str(seat.pk),
            site=site_url(),
        )
        book_standing_seats(series.pk, site_url())
    return seat


@transaction.atomic
def book_standing_seats(series_id: UUID, site: str) -> None:
    """Book each standing seat of a series for every date that it has not been booked for.

    A date that is full is passed over. She gets no ticket for each, but its reminder has the link.
    """
    seats = list(lock_series(series_id).standing_seats.select_related("player"))
    done = {seat: set(seat.bookings.values_list("event", flat=True)) for seat in seats}
    for event in open_dates(series_id):
        for seat in (each for each in seats if event.pk not in done[each]):
            party = Party(seat.player.name, seat.player.email)
            with suppress(Refused), transaction.atomic():
                if not booking_of(lock_event(event.pk), party):
                    booking = book(event, party, by_staff=True, quietly=True)
                    Booking.objects.filter(pk=booking.pk).update(mailed_at=timezone.now())
                    seat.bookings.add(booking)
                    plan_reminders(event, site)


def follow_series(event: Event) -> None:
    """Queue the booking of standing seats, after a date of their series was made or changed."""
    if event.series_id and StandingSeat.objects.filter(series=event.series_id).exists():
        arguments = {"series_id": str(event.series_id), "site": site_url()}
        enqueue_once("regulars.book_standing_seats", event.venue_id, timezone.now(), **arguments)


def coming_bookings(seat: StandingSeat) -> QuerySet[Booking]:
    """Return the bookings that it has made for nights to come, unless she has handed them on."""
    hers = seat.bookings.filter(tickets__position=0, tickets__player=seat.player)
    coming = hers.filter(event__starts_at__gt=timezone.now(), event__booking_closed=False)
    return coming.select_related("event__venue").order_by("event__starts_at")


def seats_kept_at(event: Event) -> QuerySet[StandingSeat]:
    """Return the standing seats whose booking for this date is still as they made it.

    One that has been paid for, handed on or given a guest is like any other booking.
    """
    return StandingSeat.objects.filter(
        bookings__event=event,
        bookings__status=Status.CONFIRMED,
        bookings__seats=1,
        bookings__tickets__player=F("player"),
        bookings__tickets__paid__isnull=True,
        bookings__tickets__part_paid=0,
    ).distinct()


def queue_digests(event: Event, site: str) -> list[UUID]:
    """Queue one mail for each standing seat at a far date, and return the bookings that it covers.

    Without this, a change to a whole series would send her a mail for each of its dates.
    """
    now = timezone.now()
    if not event.series_id or event.starts_at < now + TOLD_DATE_BY_DATE:
        return []
    if event.moved_from and event.moved_from < now + TOLD_DATE_BY_DATE:
        return []
    kept = dict(seats_kept_at(event).values_list("pk", "bookings"))
    for seat in kept:
        at = now + TIME_FOR_EVERY_DATE
        enqueue_once("regulars.mail_changes", event.venue_id, at, seat_id=str(seat), site=site)
    return list(kept.values())


@transaction.atomic
def come_after_all(booking: Booking) -> None:
    """Take back a date that she skipped, if a seat is on sale. Unlike staff, she ends no offer."""
    on_sale = lock_booking(booking)
    if not booking.is_active:
        check_room(on_sale, booking.seats)
        reinstate(booking)


@transaction.atomic
def end_standing_seat(seat: StandingSeat, *, by: User | None = None) -> None:
    """End a standing seat, and cancel the coming bookings that it made."""
    lock_series(seat.series_id)
    if StandingSeat.objects.filter(pk=seat.pk).exists():
        for booking in coming_bookings(seat):
            cancel(booking, quietly=True, by=by)
        record(by, log_actions.SEAT_ENDED, seat.venue, name=seat.player)
        seat.delete()
