"""Write events as iCalendar files and feeds.

An entry keeps its UID, so calendars update it in place.
"""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

import icalendar
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.http import conditional_page

from bookings.events.models import Event, EventQuerySet
from core.ui.links import shareable

MEDIA_TYPE = "text/calendar; charset=utf-8"
FEED_REACHES_BACK = timedelta(days=90)
MOST_IN_A_FEED = 1000
REFRESH = timedelta(hours=6)
BEGIN_ENTRY, END_ENTRY, END = b"BEGIN:VEVENT\r\n", b"END:VEVENT\r\n", b"END:VCALENDAR\r\n"


class Entry(NamedTuple):
    """This is what a calendar says about one event. The names are iCalendar's own."""

    uid: str
    sequence: int
    dtstamp: datetime
    last_modified: datetime
    dtstart: datetime
    dtend: datetime
    status: str
    summary: str
    location: str
    description: str
    url: str


class Invite(NamedTuple):
    """This says what a mail does to one person's calendar."""

    is_cancelled: bool = False
    steps: int = 0  # How often it has been taken out of her calendar, or put back.

    @property
    def method(self) -> str:
        return "CANCEL" if self.is_cancelled else "REQUEST"


def calendar_file(events: Iterable[Event], site: str, feed_name: str = "") -> bytes:
    """Return the events as an iCalendar file. With a name, it is a feed that calendars refresh."""
    calendar, entries = _calendar(), [_written(_entry_of(each, site)) for each in events]
    if feed_name:
        calendar.add("name", feed_name)
        calendar.add("x-wr-calname", feed_name)
        calendar.add("refresh-interval", icalendar.vDuration(REFRESH), {"value": "DURATION"})
    if not entries:
        calendar.add_component(_utc())  # A calendar with nothing at all in it is not valid.
    return b"".join([calendar.to_ical().removesuffix(END), *entries, END])


def invite_file(event: Event, site: str, invite: Invite, *, sender: str, to: str) -> bytes:
    """Return the message that adds, updates or removes an event in her calendar (RFC 5546)."""
    entry = _entry_of(event, site)
    now = timezone.now().replace(microsecond=0)
    entry = entry._replace(sequence=entry.sequence + invite.steps, dtstamp=now)
    hers = icalendar.Event()
    hers.add("attendee", f"mailto:{to}", {"partstat": "ACCEPTED", "rsvp": "FALSE"})
    start = _start_of_invite(entry, invite, event.venue.name, sender)
    return b"".join([start, hers.to_ical().removeprefix(BEGIN_ENTRY), END])


@lru_cache(maxsize=8)
def _start_of_invite(entry: Entry, invite: Invite, organizer: str, sender: str) -> bytes:
    """Return the lines that are the same for everyone who is sent this at the same moment."""
    component = _component(entry._replace(status="CANCELLED") if invite.is_cancelled else entry)
    component.add("organizer", f"mailto:{sender}", {"cn": organizer})
    calendar = _calendar()
    calendar.add("method", invite.method)
    calendar.add_component(component)
    return bytes(calendar.to_ical().removesuffix(END_ENTRY + END))


def download(request: HttpRequest, event: Event) -> HttpResponse:
    """Return one event as a calendar file to download."""
    headers = {"Content-Disposition": 'attachment; filename="bunco.ics"'}
    return HttpResponse(calendar_file([event], shareable(request, "")), MEDIA_TYPE, headers=headers)


@conditional_page
def feed(request: HttpRequest, events: EventQuerySet, name: str) -> HttpResponse:
    """Return the recent and coming events as a feed to subscribe to."""
    recent = events.filter(starts_at__gt=timezone.now() - FEED_REACHES_BACK)
    shown = recent.select_related("venue").order_by("starts_at")[:MOST_IN_A_FEED]
    response = HttpResponse(calendar_file(shown, shareable(request, ""), name), MEDIA_TYPE)
    patch_cache_control(response, no_cache=True)  # A calendar asks each time, with the ETag.
    return response


def _entry_of(event: Event, site: str) -> Entry:
    # Some calendars show a cancelled entry like any other.
    cancelled = _("Canceled: %(title)s") % {"title": event.title} if event.is_cancelled else ""
    link = "" if event.needs_invitation else site + event.get_absolute_url()
    return Entry(
        uid=f"{event.pk}@headtable",
        sequence=event.revision,
        dtstamp=event.updated_at.astimezone(UTC),
        last_modified=event.updated_at.astimezone(UTC),
        dtstart=event.starts_at.astimezone(UTC),
        dtend=(event.stated_end or event.ends_at).astimezone(UTC),
        status="CANCELLED" if event.is_cancelled else "CONFIRMED",
        summary=cancelled or event.title,
        location=event.place,
        description=link,
        url=link,
    )


@lru_cache(maxsize=2 * MOST_IN_A_FEED)
def _written(entry: Entry) -> bytes:
    """Return an entry's lines. Writing them is most of a feed's cost, and they seldom change."""
    return bytes(_component(entry).to_ical())


def _component(entry: Entry) -> icalendar.Event:
    component = icalendar.Event()
    for name, value in entry._asdict().items():
        if value != "":
            component.add(name.replace("_", "-"), value)
    return component


def _calendar() -> icalendar.Calendar:
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Head Table//EN")
    calendar.add("version", "2.0")
    return calendar


def _utc() -> icalendar.Timezone:
    zone, rule = icalendar.Timezone(), icalendar.TimezoneStandard()
    zone.add("tzid", "UTC")
    rule.add("dtstart", datetime.fromisoformat("1970-01-01"))
    rule.add("tzoffsetfrom", timedelta())
    rule.add("tzoffsetto", timedelta())
    zone.add_component(rule)
    return zone
