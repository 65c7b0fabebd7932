"""Group a public list of nights, so that a series is one entry."""

from collections import defaultdict
from collections.abc import Iterable

from bookings.events.capacity import Occupancy, occupancy_of_each
from bookings.events.models import Event

Entry = tuple[Occupancy, list[Event]]  # A night, and the later dates of its series.


def entries_by_series(events: Iterable[Event]) -> list[Entry]:
    """Return these nights as entries, in their order.

    A date that is canceled, has begun, or has its own title or theme stands by itself.
    """
    heads: dict[object, Event] = {}
    later = defaultdict(list)
    for event in events:
        is_alone = event.is_cancelled or event.booking_closed or not event.series_id
        key = event.pk if is_alone else (event.series_id, event.title, event.decor)
        if (head := heads.setdefault(key, event)) is not event:
            later[head.pk].append(event)
    return [(each, later[each.event.pk]) for each in occupancy_of_each(heads.values())]
