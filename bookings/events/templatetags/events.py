from django import template

from bookings.events.capacity import fillings
from bookings.events.models import Event
from core.venues.models import Venue

register = template.Library()
SHOWN = 50


@register.inclusion_tag("events/coming.html")
def coming_events(venue: Venue | None = None) -> dict[str, object]:
    events = Event.objects.published().coming().select_related("venue")
    shown = events.filter(venue=venue) if venue else events
    return {"fillings": fillings(shown[:SHOWN]), "venue": venue}


@register.inclusion_tag("events/staff_lists.html")
def staff_events(venue: Venue) -> dict[str, object]:
    events = Event.objects.filter(venue=venue).select_related("venue")
    return {"coming": fillings(events.coming()), "past": fillings(events.past()[:SHOWN])}
