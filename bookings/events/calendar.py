"""Write events as iCalendar files and feeds.

An entry keeps its UID, so calendars update it in place.
"""

from collections.abc import Iterable
from datetime import UTC, timedelta

import icalendar
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.models import Event, EventQuerySet
from core.ui.links import shareable

MEDIA_TYPE = "text/calendar; charset=utf-8"
FEED_REACHES_BACK = timedelta(days=90)
MOST_IN_A_FEED = 1000
REFRESH = timedelta(hours=6)


def calendar_file(events: Iterable[Event], site: str, feed_name: str = "") -> bytes:
    """Return the events as an iCalendar file. With a name, it is a feed that calendars refresh."""
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Head Table//EN")
    calendar.add("version", "2.0")
    if feed_name:
        calendar.add("name", feed_name)
        calendar.add("x-wr-calname", feed_name)
        calendar.add("refresh-interval", icalendar.vDuration(REFRESH), {"value": "DURATION"})
    for event in events:
        calendar.add_component(_calendar_entry(event, site))
    return bytes(calendar.to_ical())


def download(request: HttpRequest, event: Event) -> HttpResponse:
    """Return one event as a calendar file to download."""
    headers = {"Content-Disposition": 'attachment; filename="bunco.ics"'}
    return HttpResponse(calendar_file([event], shareable(request, "")), MEDIA_TYPE, headers=headers)


def feed(request: HttpRequest, events: EventQuerySet, name: str) -> HttpResponse:
    """Return the recent and coming events as a feed to subscribe to."""
    recent = events.filter(starts_at__gt=timezone.now() - FEED_REACHES_BACK)
    shown = recent.select_related("venue").order_by("starts_at")[:MOST_IN_A_FEED]
    return HttpResponse(calendar_file(shown, shareable(request, ""), name), MEDIA_TYPE)


def _calendar_entry(event: Event, site: str) -> icalendar.Event:
    entry = icalendar.Event()
    entry.add("uid", f"{event.pk}@headtable")
    entry.add("sequence", event.revision)
    entry.add("dtstamp", event.updated_at.astimezone(UTC))
    entry.add("last-modified", event.updated_at.astimezone(UTC))
    entry.add("dtstart", event.starts_at.astimezone(UTC))
    entry.add("dtend", (event.stated_end or event.ends_at).astimezone(UTC))
    entry.add("status", "CANCELLED" if event.is_cancelled else "CONFIRMED")
    # Some calendars show a cancelled entry like any other.
    cancelled = _("Canceled: %(title)s") % {"title": event.title}
    entry.add("summary", cancelled if event.is_cancelled else event.title)
    entry.add("location", event.place)
    if not event.needs_invitation:
        entry.add("description", site + event.get_absolute_url())
        entry.add("url", site + event.get_absolute_url())
    return entry
