"""Find and count the people who are written to when events move or are canceled."""

from collections.abc import Sequence

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from bookings.events.audience import Audience
from bookings.events.models import Event, Invitation
from bookings.reservations.models import ACTIVE, Booking, Purchase, Status
from core.mail.delivery import mail_is_set_up

NOT_MAILED = Q(email="") | Q(imported=True, mailed_at=None)


def bookings_to_tell(events: Sequence[Event]) -> QuerySet[Booking]:
    """Return the active bookings, and the supporters who have something on their bills.

    It leaves out those whom the venue put on the waitlist, and who have heard nothing of it.
    """
    ordered = Purchase.objects.filter(booking__event__in=events, quantity__gt=0).values("booking")
    is_concerned = Q(status__in=ACTIVE) | Q(status=Status.SUPPORTER, pk__in=ordered)
    bookings = Booking.objects.filter(is_concerned, event__in=events)
    return bookings.exclude(status=Status.WAITING, unasked=True)


def invitations_to_tell(events: Sequence[Event]) -> QuerySet[Invitation]:
    """Return the invitations of those who have made no booking, and who take the venue's mail."""
    hers = Q(invitation=OuterRef("pk")) | Q(email=OuterRef("email"))
    booked = Booking.objects.filter(hers, event=OuterRef("event")).exclude(status=Status.EXPIRED)
    invitations = Invitation.objects.filter(~Exists(booked), event__in=events).exclude(email="")
    return invitations.exclude(event__venue__unsubscribed__email=F("email"))


def count_bookers(events: Sequence[Event]) -> Audience:
    """Count the bookers and invitees who are written to, and the bookers who are left out."""
    bookings = bookings_to_tell(events)
    mailed = set(bookings.exclude(NOT_MAILED).values_list("email", flat=True))
    if mail_is_set_up():
        mailed.update(invitations_to_tell(events).values_list("email", flat=True))
    return Audience(
        mailed=len(mailed),
        not_mailed=bookings.filter(NOT_MAILED).values("name").distinct().count(),
    )
