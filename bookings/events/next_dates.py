"""Find the night to come back to."""

from django.db.models import Q
from django.utils import timezone

from bookings.events.models import Event, Visibility


def next_date_after(played: Event, *, for_a_member: bool = False) -> Event | None:
    """Return the venue's next night that is open to someone who was at this one.

    That is a listed night, or another date of the same unlisted series. A club's member may come to
    any of its nights.
    """
    after = max(played.starts_at, timezone.now())
    later = played.venue.events.filter(starts_at__gt=after, booking_closed=False)
    if not for_a_member:
        is_open = Q(visibility=Visibility.PUBLIC)
        if played.series_id:
            is_open |= Q(series=played.series_id, visibility=Visibility.UNLISTED)
        later = later.filter(is_open, venue__is_private=False)
    return later.published().coming().first()
