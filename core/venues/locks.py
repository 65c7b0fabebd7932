from uuid import UUID

from core.venues.models import Venue


def lock_venue(venue_id: UUID) -> Venue:
    """For a rule over several of its rows. It holds up no row that only points at the venue."""
    return Venue.objects.select_for_update(no_key=True).get(pk=venue_id)
