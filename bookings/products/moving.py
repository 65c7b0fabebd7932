"""Keep the last days of an event's tickets in step with its date."""

from datetime import date, datetime, time

from bookings.events.models import Event


def move_last_days(event: Event, new_date: date) -> None:
    """Move last days by as many days as the event is about to move.

    A draft's all move, since a copy gets its real date only after it is made. Once people have
    been told a last day it stays, unless it was meant to run right up to the night.
    """
    if not event.has_price_list:
        return
    venue, old_date = event.venue, event.local_start.date()
    kinds = event.ticket_kinds.listed()
    if not event.is_draft:
        kinds = kinds.filter(until__gte=venue.instant(datetime.combine(old_date, time())))
    for kind in kinds:
        if kind.until:
            kind.until = venue.instant(venue.wall(kind.until) + (new_date - old_date))
            kind.save(update_fields=["until"])
