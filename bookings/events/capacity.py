"""Count how full an event is.

Reservations are a higher package, so they register their counter here.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from uuid import UUID

from bookings.events.models import Event

SEATS_AT_A_TABLE = 4

SeatCounter = Callable[[Sequence[Event]], dict[UUID, int]]
_seat_counters: list[SeatCounter] = []
_standing_counters: list[Callable[[Event], int]] = []


@dataclass(frozen=True, slots=True)
class Occupancy:
    """An occupancy is an event with the number of its seats that are taken."""

    event: Event
    taken: int  # Confirmed, offered or held.

    @property
    def left(self) -> int:
        return self.event.seats - self.taken

    @property
    def is_full(self) -> bool:
        return self.left <= 0


def register_seat_counter(counting: SeatCounter) -> None:
    """Register a hook that returns the seats taken at some events, by event id."""
    _seat_counters.append(counting)


def occupancy_of_each(events: Iterable[Event]) -> list[Occupancy]:
    events = list(events)
    taken = sum((Counter(counting(events)) for counting in _seat_counters), Counter[UUID]())
    return [Occupancy(event, taken[event.pk]) for event in events]


def occupancy_of(event: Event) -> Occupancy:
    return occupancy_of_each([event])[0]


def register_standing_counter(counting: Callable[[Event], int]) -> None:
    """Register a hook that counts the seats that are taken only because a date is in its series."""
    _standing_counters.append(counting)


def seats_booked_for_the_date(event: Event) -> int:
    """Return the seats that are taken, without those that are kept at every date of its series."""
    return occupancy_of(event).taken - sum(counting(event) for counting in _standing_counters)
