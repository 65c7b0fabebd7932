"""Queue emails about a booking. `content.py` has their words."""

from datetime import timedelta
from enum import StrEnum

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from bookings.events.audience import queue_digests
from bookings.events.models import Event
from bookings.reservations.emails.audience import NOT_MAILED, bookings_to_tell
from bookings.reservations.models import ACTIVE, Booking, Status
from core.compiled import update
from core.mail.delivery import mail_is_set_up
from core.outbox.jobs import enqueue, enqueue_each, enqueue_once
from core.ui.links import has_public_address, site_url
from core.venues.unsubscribing import has_unsubscribed

MAIL = "reservations.mail"
GAP_BETWEEN_RESENDS = timedelta(minutes=10)
TIME_TO_FINISH_EDITING = timedelta(minutes=2)
MOST_RESENT = 10


class Notice(StrEnum):
    """A notice names what an email about a booking is to say."""

    TICKET = "ticket"
    WAITING = "waiting"
    OFFER = "offer"
    HELD = "held"
    EXPIRED = "expired"
    WITHDRAWN = "withdrawn"
    CANCELLED = "cancelled"
    CHANGED = "changed"
    REMINDER = "reminder"
    MOVED = "moved"
    REZONED = "rezoned"
    CALLED_OFF = "called_off"
    BACK_ON = "back_on"
    THANKS = "thanks"


OF_A_STATUS: dict[str, Notice] = {
    Status.CONFIRMED: Notice.TICKET,
    Status.WAITING: Notice.WAITING,
    Status.OFFERED: Notice.OFFER,
    Status.HELD: Notice.HELD,
    Status.CANCELLED: Notice.CANCELLED,
    Status.EXPIRED: Notice.EXPIRED,
    Status.SUPPORTER: Notice.THANKS,
}


def email_booker(
    booking: Booking,
    notice: Notice | None = None,
    site: str = "",
    *,
    even_if_unmailed: bool = False,
) -> None:
    """Queue an email to the booker, by default about how her booking now stands.

    A job must pass on its `site`, because it has no request to take that from. Someone who was
    imported without mail gets none, until she is sent her ticket with `even_if_unmailed`.
    """
    if not booking.email or (booking.gets_no_mail and not even_if_unmailed):
        return
    notice = notice or OF_A_STATUS[booking.status]
    if notice is Notice.TICKET and not booking.mailed_at:
        booking.mailed_at = timezone.now()
        update(booking, "mailed_at")
    arguments = {"booking_id": str(booking.pk), "notice": notice.value, "site": site or site_url()}
    venue_id = booking.event.venue_id
    if notice in (Notice.CHANGED, Notice.THANKS):
        enqueue_once(MAIL, venue_id, timezone.now() + TIME_TO_FINISH_EDITING, **arguments)
    else:
        enqueue(MAIL, venue_id=venue_id, at=None, **arguments)


def email_all_bookers(event: Event, notice: Notice, site: str) -> None:
    """Queue an email to each of the event's `bookings_to_tell` that gets mail, and no digest."""
    mailed = bookings_to_tell([event]).exclude(NOT_MAILED)
    ids = mailed.exclude(pk__in=queue_digests(event, site)).values_list("pk", flat=True)
    each = ({"booking_id": str(pk), "notice": notice.value, "site": site} for pk in ids)
    enqueue_each(MAIL, event.venue_id, each)


@transaction.atomic
def resend(booking: Booking) -> None:
    """Email a booking's link again, at most once in ten minutes.

    Anyone can ask for this, so the limit keeps it from flooding an inbox.
    """
    now = timezone.now()
    due = Q(resent_at=None) | Q(resent_at__lte=now - GAP_BETWEEN_RESENDS)
    if Booking.objects.filter(due, pk=booking.pk).update(resent_at=now):
        email_booker(booking, even_if_unmailed=True)


def resend_all(email: str) -> None:
    """Email an address the links to its bookings for coming nights."""
    bookings = Booking.objects.filter(
        email=email, status__in=[*ACTIVE, Status.SUPPORTER], event__in=Event.objects.coming()
    )
    bookings = bookings.filter(event__is_cancelled=False).exclude(
        status=Status.WAITING, unasked=True
    )
    for booking in bookings.select_related("event").order_by("event__starts_at")[:MOST_RESENT]:
        resend(booking)


def can_answer_by_mail(booking: Booking) -> bool:
    """Return whether an emailed offer would reach the booker, with a link that works at home."""
    works = bool(booking.email) and mail_is_set_up() and has_public_address()
    return works and not (booking.unasked and has_unsubscribed(booking.venue, booking.email))
