"""Keep freed seats that fit nobody in line off sale, for as long as an offer lasts.

Seats are often given up one at a time, and a pair would otherwise never find two free at once.
"""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from django.db.models import Max, QuerySet
from django.utils import timezone

from bookings.events.models import Event
from bookings.reservations.deadlines import offer_deadline
from bookings.reservations.models import Booking, KeptSeats, Status
from core.compiled import compiled


@compiled
def _kept_at(event_id: UUID) -> QuerySet[KeptSeats]:
    return KeptSeats.objects.filter(event=event_id).order_by("pk")


def seats_kept(events: Sequence[Event]) -> dict[UUID, int]:
    """Return the seats that are kept for the waitlist at each event, by its id."""
    is_one = len(events) == 1
    rows = _kept_at(events[0].pk) if is_one else KeptSeats.objects.filter(event__in=events)
    kept, now = Counter[UUID](), timezone.now()
    for each in rows:
        kept[each.event_id] += each.seats if each.until > now else 0
    return kept


class Keeping:
    """These are an event's kept seats while its waitlist is advanced, under its lock."""

    def __init__(self, event: Event, now: datetime, *, free: int, freed: int) -> None:
        self._event, self._rows = event, _kept_at(event.pk)
        for each in self._rows:
            if each.until <= now or not event.is_ahead:
                each.seats = 0
        if (
            freed > 0
            and event.is_ahead
            and (last := self._waiting().aggregate(at=Max("place"))["at"])
        ):
            until = offer_deadline(event, now)
            self._rows.append(KeptSeats(event=event, seats=freed, last_place=last, until=until))
        self._take(self._rows, self.seats - free)  # Staff have used some, or removed them.
        self._end_the_unwanted()

    @property
    def seats(self) -> int:
        return sum(each.seats for each in self._rows)

    def closed_to(self, booking: Booking) -> int:
        """Return how many of the seats were freed before this party joined the line."""
        return sum(each.seats for each in self._rows if each.last_place < (booking.place or 0))

    def give_to(self, booking: Booking) -> None:
        """Stop keeping the seats that this party has just been offered."""
        hers = [each for each in self._rows if each.last_place >= (booking.place or 0)]
        self._take(hers, booking.seats)
        self._end_the_unwanted()

    def save(self) -> datetime | None:
        """Store the seats that are still kept. If some are new, return when those go on sale."""
        until = None
        for each in self._rows:
            if each.seats:
                until = until if each.pk else each.until
                each.save()
            elif each.pk:
                each.delete()
        return until

    def _waiting(self) -> QuerySet[Booking]:
        return self._event.bookings.filter(status=Status.WAITING, seats__lte=self._event.seats)

    def _end_the_unwanted(self) -> None:
        for each in self._rows:
            if each.seats and not self._waiting().filter(place__lte=each.last_place).exists():
                each.seats = 0

    @staticmethod
    def _take(rows: Sequence[KeptSeats], seats: int) -> None:
        for each in rows:
            taken = min(each.seats, max(seats, 0))
            each.seats, seats = each.seats - taken, seats - taken
