"""Saves house rules that a venue keeps under a name."""

from core.venues.models import Venue
from games.nights.house import House
from games.nights.models import SavedRules


def save_for_venue(venue: Venue, house: House) -> SavedRules:
    """Save the house under its name, replacing any rules that the venue has by that name."""
    columns = house.columns() | {"currency": venue.currency}
    return venue.saved_rules.update_or_create(name=house.name, defaults=columns)[0]
