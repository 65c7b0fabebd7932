"""Decide what a mail about a booking does to the booker's calendar."""

from dataclasses import replace
from uuid import UUID

from django.db.models import F, QuerySet

from bookings.events.calendar import Invite
from bookings.events.emails import Letter
from bookings.reservations.emails.notices import Notice
from bookings.reservations.models import Booking, Status
from core.compiled import compiled


def with_invite(letter: Letter, booking: Booking, notice: Notice) -> Letter:
    """Return a letter that takes a canceled booking out of her calendar, or puts one back.

    She has one entry for the night, however often she books it. A calendar obeys only a message
    with a higher number than the last, so her steps are counted. An odd count means that it is out.
    """
    is_leaving = notice is Notice.CANCELLED and booking.mailed_at is not None
    if not (letter.with_calendar or is_leaving):
        return letter
    hers = _bookings_of(booking.event_id, booking.email)
    if is_leaving and any(status == Status.CONFIRMED for status, _steps in hers):
        return letter
    steps = sum(each for _status, each in hers)
    if steps % 2 != is_leaving:
        Booking.objects.filter(pk=booking.pk).update(calendar_steps=F("calendar_steps") + 1)
        steps += 1
    invite = Invite(is_leaving or booking.event.is_cancelled, steps)
    return replace(letter, with_calendar=True, invite=invite)


@compiled
def _bookings_of(event_id: UUID, email: str) -> QuerySet[Booking, tuple[str, int]]:
    hers = Booking.objects.filter(event=event_id, email=email)
    return hers.values_list("status", "calendar_steps")
