from datetime import timedelta

from django import template
from django.db.models import Q
from django.template import RequestContext
from django.utils import timezone

from bookings.events import schema_org
from bookings.events.capacity import SEATS_AT_A_TABLE, Occupancy, occupancy_of_each
from bookings.events.models import Event
from core.ui.links import shareable
from core.venues.models import Venue

register = template.Library()
SHOWN = 50
SHOWN_AT_FIRST = 8
CANCELLED_SHOWN_FOR = timedelta(weeks=2)


@register.inclusion_tag("events/coming.html")
def coming_events(venue: Venue | None = None, framed: bool = False) -> dict[str, object]:
    """A venue's regulars also see that a night which they expect is off."""
    events = Event.objects.listed().coming().select_related("venue")
    soon = Q(starts_at__lt=timezone.now() + CANCELLED_SHOWN_FOR)
    shown = events.filter(Q(is_cancelled=False) | soon, venue=venue) if venue else events.on()
    return {**_first_and_rest(occupancy_of_each(shown[:SHOWN])), "venue": venue, "framed": framed}


@register.inclusion_tag("events/staff_lists.html")
def staff_events(venue: Venue) -> dict[str, object]:
    """A skipped date that nobody booked shows only on its series' page."""
    events = Event.objects.filter(venue=venue).select_related("venue")
    coming, past = (
        [
            each
            for each in some
            if each.taken or not (each.event.is_cancelled and each.event.series_id)
        ]
        for some in (occupancy_of_each(events.coming()), occupancy_of_each(events.past()[:SHOWN]))
    )
    return {**_first_and_rest(coming), "past": past}


def _first_and_rest(shown: list[Occupancy]) -> dict[str, object]:
    return {"first": shown[:SHOWN_AT_FIRST], "rest": shown[SHOWN_AT_FIRST:]}


@register.inclusion_tag("events/in_fours.html")
def in_fours(players: int) -> dict[str, int]:
    return {"tables": players // SEATS_AT_A_TABLE, "wanted": -players % SEATS_AT_A_TABLE}


@register.simple_tag(takes_context=True)
def structured_data(context: RequestContext, filling: Occupancy) -> dict[str, object]:
    return schema_org.structured_data(context.request, filling)


@register.simple_tag(takes_context=True)
def webcal(context: RequestContext, path: str) -> str:
    return "webcal:" + shareable(context.request, path).partition(":")[2]
