"""How full an event is. Reservations are a higher package, and register themselves here."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from bookings.events.models import Event
from core.compiled import compiled

SEATS_AT_A_TABLE = 4

Counting = Callable[[Sequence[Event]], dict[UUID, int]]
Fitting = Callable[[Event], None]
_countings: list[Counting] = []
_fittings: list[Fitting] = []


@dataclass(frozen=True, slots=True)
class Filling:
    event: Event
    taken: int  # Confirmed, offered or held.

    @property
    def left(self) -> int:
        return self.event.seats - self.taken


def counts_seats(counting: Counting) -> None:
    _countings.append(counting)


def fits_bookings(fitting: Fitting) -> None:
    _fittings.append(fitting)


def fit_bookings(event: Event) -> None:
    """Call with the event locked, once it has changed. Refused if someone would lose a seat."""
    for fitting in _fittings:
        fitting(event)


def fillings(events: Iterable[Event]) -> list[Filling]:
    events = list(events)
    taken = sum((Counter(counting(events)) for counting in _countings), Counter[UUID]())
    return [Filling(event, taken[event.pk]) for event in events]


def filling(event: Event) -> Filling:
    return fillings([event])[0]


def lock_event(event_id: UUID) -> Event:
    """Whatever counts or takes seats does so under this lock, inside a transaction."""
    return _locked.get(event_id)


@compiled
def _locked(event_id: UUID) -> QuerySet[Event]:
    return Event.objects.select_for_update(of=["self"]).select_related("venue").filter(pk=event_id)
