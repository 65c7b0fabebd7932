"""Lock a venue's row."""

from uuid import UUID

from core.venues.models import Venue


def lock_venue(venue_id: UUID) -> Venue:
    """Lock and return the venue, for a rule that spans several of its rows.

    The lock holds up no row that only points at the venue.
    """
    return Venue.objects.select_for_update(no_key=True).get(pk=venue_id)
