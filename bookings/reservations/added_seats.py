"""Take away the seats that were added for a party, when it no longer needs them.

Staff can let in more people than an event has seats for. Such a seat is the party's alone, and is
counted in its `added_seats`. It never goes on sale. Call all of these with the event locked.
"""

from collections.abc import Sequence

from django.db.models import F, Sum

from bookings.events.models import Event
from bookings.reservations.models import Booking


def own_seats(event: Event) -> int:
    """Return how many seats an event has, without those that were added for a party."""
    return int(event.seats - event.bookings.aggregate(added=Sum("added_seats", default=0))["added"])


def share_out_added_seats(gains: Sequence[tuple[Booking, int]], added: int, own: int) -> None:
    """Note that `added` seats were added to an event's `own`, for parties that gained seats."""
    for booking, gained in reversed(gains):
        hers = min(gained, added)
        booking.added_seats, booking.added_to = booking.added_seats + hers, own
        added -= hers
    Booking.objects.bulk_update([each for each, _gained in gains], ["added_seats", "added_to"])


def take_away_added_seats(booking: Booking, given_up: int) -> int:
    """Take the added seats among those that a party gives up off its event, and return how many.

    The caller saves the booking. Nobody on an imported list is the one who did not fit, so the
    seats that were added for it go with whoever leaves first.
    """
    if booking.added_to is None:
        return 0
    event = booking.event
    booking.refresh_from_db(fields=["added_seats"])
    gone = min(booking.added_seats, given_up)
    booking.added_seats -= gone
    others = event.bookings.filter(imported=True, added_seats__gt=0).exclude(pk=booking.pk)
    for other in others[: given_up - gone] if booking.imported else []:
        theirs = min(other.added_seats, given_up - gone)
        event.bookings.filter(pk=other.pk).update(added_seats=F("added_seats") - theirs)
        gone += theirs
    if gone:
        event.seats -= gone
        event.save(update_fields=["seats"])
    return gone


def adopt_added_seats(event: Event) -> None:
    """Make the added seats the event's own, if a manager has since set its number of seats."""
    marked = event.bookings.exclude(added_to=None)
    if marked.exists():
        marked.exclude(added_to=own_seats(event)).update(added_seats=0, added_to=None)
