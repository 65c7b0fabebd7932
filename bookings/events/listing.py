"""Group a public list of nights, so that a series is one entry."""

from collections import defaultdict
from collections.abc import Iterable

from bookings.events.capacity import Occupancy, occupancy_of_each
from bookings.events.models import Event
from bookings.events.stakes import stake_of_each

Entry = tuple[Occupancy, int, list[Event]]  # A night, its stake, and its series' later dates.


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
    nights = list(heads.values())
    facts = zip(occupancy_of_each(nights), stake_of_each(nights), strict=True)
    return [(occupancy, stake, later[occupancy.event.pk]) for occupancy, stake in facts]
