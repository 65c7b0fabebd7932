"""Send messages from staff to the people of one event."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.emails import Letter
from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.reservations.log_actions import MESSAGE_SENT
from bookings.reservations.models import ACTIVE, SEATED, Audience, Booking, Message, Status
from core.accounts.models import User
from core.audit.recording import record
from core.outbox.jobs import enqueue_each
from core.ui.links import site_url

STILL_A_REGULAR = timedelta(days=365)


def audiences_of(event: Event) -> list[Audience]:
    """Return the groups that staff may write to about an event.

    Past players hear of a night only if they could book it.
    """
    open_to_all = event.is_published and not event.needs_invitation
    return [each for each in Audience if open_to_all or each is not Audience.PAST_PLAYERS]


def recipients(event: Event, audience: Audience) -> list[str]:
    """Return the addresses in an audience, without those that have unsubscribed."""
    addresses = _bookings_in_audience(event, audience).exclude(email="")
    willing = addresses.exclude(email__in=event.venue.unsubscribed.values("email"))
    return sorted(set(willing.values_list("email", flat=True)))


@transaction.atomic
def send_message(
    event: Event, id: UUID, audience: Audience, subject: str, body: str, *, by: User
) -> Message:
    """Save a message, and queue an email to each recipient. A repeated id sends nothing more."""
    event = lock_event(event.pk)
    addresses = recipients(event, audience)
    text = {"audience": audience, "subject": subject, "body": body}
    message, new = Message.objects.get_or_create(
        pk=id, defaults={"event": event, "by": by, "recipients": len(addresses), **text}
    )
    if new:
        each = ({"message_id": str(id), "to": to, "site": site_url()} for to in addresses)
        enqueue_each("reservations.mail_message", event.venue_id, each)
        record(by, MESSAGE_SENT, event, reason=subject, count=len(addresses))
    return message


def letter_of(message: Message, to: str) -> Letter:
    """Return the email that carries a message to one address."""
    event, by = message.event, message.by
    booking = event.bookings.filter(email=to, status__in=ACTIVE).first()
    return Letter(
        subject=message.subject,
        heading=message.subject,
        message=message.body,
        button=_("See my booking") if booking else _("See this night"),
        path=(booking or event).get_absolute_url(),
        unasked=True,
        reply_to=by.email if by and not by.is_stand_in else "",
    )


def _bookings_in_audience(event: Event, audience: Audience) -> QuerySet[Booking]:
    active = event.bookings.filter(status__in=ACTIVE)
    if audience is Audience.BOOKED:
        return active.filter(status__in=SEATED)
    if audience is Audience.BOOKED_AND_WAITING:
        return active
    now = timezone.now()
    earlier = Booking.objects.filter(
        event__venue=event.venue,
        event__starts_at__range=(now - STILL_A_REGULAR, now),
        event__is_cancelled=False,
        status=Status.CONFIRMED,
    )
    return earlier.exclude(email__in=active.values("email"))
