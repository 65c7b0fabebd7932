"""An event as an iCalendar file."""

from datetime import UTC

import icalendar

from bookings.events.models import Event


def calendar_file(event: Event, url: str) -> bytes:
    entry = icalendar.Event()
    entry.add("uid", f"{event.pk}@headtable")
    entry.add("sequence", event.revision)
    entry.add("dtstamp", event.updated_at.astimezone(UTC))
    entry.add("dtstart", event.starts_at.astimezone(UTC))
    entry.add("dtend", event.ends_at.astimezone(UTC))
    entry.add("summary", event.title)
    entry.add("location", ", ".join(filter(None, [event.venue.name, event.venue.address])))
    entry.add("description", url)
    entry.add("url", url)
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Head Table//EN")
    calendar.add("version", "2.0")
    calendar.add_component(entry)
    return bytes(calendar.to_ical())
