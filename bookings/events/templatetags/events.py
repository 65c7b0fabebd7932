"""Render lists of events, and put facts about an event into words."""

from collections.abc import Sequence
from datetime import timedelta

from django import template
from django.db.models import Q
from django.template import RequestContext
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bookings.events import schema_org
from bookings.events.capacity import SEATS_AT_A_TABLE, Occupancy, occupancy_of_each
from bookings.events.listing import entries_by_series
from bookings.events.models import Event
from bookings.events.money_hooks import parties_to_pay_again
from bookings.events.pictures import preview_card
from bookings.events.stakes import cost_words, short_stake_words, stake_of, stake_words
from core.ui.dates import full_moment
from core.ui.links import shareable
from core.ui.templatetags.ui import unmarked
from core.venues.models import Venue

register = template.Library()
register.filter(cost_words)
register.filter(short_stake_words)
register.filter(stake_of)
register.filter(stake_words)
SHOWN = 50
SHOWN_AT_FIRST = 8
OTHER_DATES_SHOWN = 4
PREVIEW_LENGTH = 140
CANCELLED_SHOWN_FOR = timedelta(weeks=2)


@register.inclusion_tag("events/coming.html")
def coming_events(venue: Venue | None = None, framed: bool = False) -> dict[str, object]:
    """Render the public list of coming events, for one venue or the whole site.

    A venue's list includes those of the next two weeks that are cancelled, since its regulars
    expect them.
    """
    events = Event.objects.listed().coming().unplayed().select_related("venue")
    soon = Q(starts_at__lt=timezone.now() + CANCELLED_SHOWN_FOR)
    shown = (
        events.filter(Q(is_cancelled=False) | soon, venue=venue)
        if venue
        else events.not_cancelled()
    )
    entries = entries_by_series(shown[:SHOWN])
    return {**_first_and_rest(entries), "venue": venue, "framed": framed}


@register.inclusion_tag("events/other_dates.html")
def other_dates(event: Event) -> dict[str, object]:
    """Render the venue's next few listed nights that have not begun, besides this one."""
    others = event.venue.events.listed().not_cancelled().coming().filter(booking_closed=False)
    events = [] if event.venue.is_private else others.exclude(pk=event.pk)[:OTHER_DATES_SHOWN]
    return {"events": events, "venue": event.venue}


@register.filter
def preview_path(event: Event) -> str:
    """Return the address of the picture that is made for a link to the event."""
    return f"{reverse('event_preview', args=[event.pk])}?v={preview_card(event).version}"


@register.inclusion_tag("events/staff_lists.html")
def staff_events(venue: Venue) -> dict[str, object]:
    """Render a venue's coming and past events for its staff.

    A skipped date that nobody booked shows only on the page of its series.
    """
    events = Event.objects.filter(venue=venue).select_related("venue")
    to_come = events.coming().unplayed()
    earlier = events.exclude(pk__in=to_come.values("pk")).order_by("-starts_at")[:SHOWN]
    coming, past = (
        [
            each
            for each in some
            if each.taken or not (each.event.is_cancelled and each.event.series_id)
        ]
        for some in (occupancy_of_each(to_come), occupancy_of_each(earlier))
    )
    return {**_first_and_rest(coming), "past": past, "venue": venue}


def _first_and_rest(shown: Sequence[object]) -> dict[str, object]:
    return {"first": shown[:SHOWN_AT_FIRST], "rest": shown[SHOWN_AT_FIRST:]}


@register.inclusion_tag("events/in_fours.html")
def in_fours(players: int) -> dict[str, int]:
    """Render how many full tables the players make, and how many more would fill another."""
    return {"tables": players // SEATS_AT_A_TABLE, "wanted": -players % SEATS_AT_A_TABLE}


@register.simple_tag(takes_context=True)
def structured_data(context: RequestContext, filling: Occupancy) -> dict[str, object]:
    """Return an event's schema.org data."""
    return schema_org.structured_data(context.request, filling)


@register.simple_tag(takes_context=True)
def webcal(context: RequestContext, path: str) -> str:
    """Return a feed's address in the form that opens a calendar app."""
    return "webcal:" + shareable(context.request, path).partition(":")[2]


@register.filter
def preview_summary(event: Event) -> str:
    """Return the line that chat apps and search engines show under a link to the event."""
    about = Truncator(unmarked(event.description)).chars(PREVIEW_LENGTH)
    return f"{full_moment(event.starts_at, event.venue)} · {event.venue.name}. {about}"


@register.filter
def availability(occupancy: Occupancy) -> str:
    """Return the words that tell the public whether they can book an event."""
    event, left = occupancy.event, occupancy.left
    if event.opens_later:
        return _("Booking opens later")
    if not event.takes_bookings:
        return _("Booking has closed")
    if not left:
        return _("Full, with a waitlist")
    return ngettext("%(left)s seat left", "%(left)s seats left", left) % {"left": left}


@register.filter
def status_in_series(occupancy: Occupancy) -> str:
    """Return the words that tell staff how one date of a series stands."""
    event = occupancy.event
    if event.is_cancelled:
        return _("Skipped")
    if event.is_draft:
        return _("Draft")
    return _("%(taken)s of %(seats)s booked") % {"taken": occupancy.taken, "seats": event.seats}


@register.filter
def has_parties_to_pay_again(event: Event) -> bool:
    return parties_to_pay_again([event]) > 0


@register.simple_tag
def warning_before_restoring(events: Event | list[Event]) -> str:
    """Return who would have to pay again if these canceled nights were put back on, or ""."""
    nights = events if isinstance(events, list) else [events]
    if not (nights[0].venue.takes_card_payments and (count := parties_to_pay_again(nights))):
        return ""
    text = ngettext(
        "%(count)s party’s card has been refunded. If you undo the cancellation, it must pay "
        "again.",
        "%(count)s parties’ cards have been refunded. If you undo the cancellation, they must pay "
        "again.",
        count,
    )
    return text % {"count": count}
