"""Test planning and changing an event."""

import re
from datetime import UTC, datetime, timedelta

import icalendar
import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from bookings.events.models import Status

EVENTS = "venues/tap-room/events/"
NIGHT = {"title": "Bunco", "starts_at": "2090-07-01T19:00:00-05:00", "seats": 12, "published": True}


def test_staff_publish_an_event_that_anyone_can_read(cast):
    made = cast.manager.post(EVENTS, NIGHT)
    event = cast.nobody.get(f"events/{made.json()['id']}/").json()
    assert (made.status_code, made.json()) == (201, event)
    assert event.items() >= {**NIGHT, "seats_left": 12}.items()
    page = re.sub(r"[ \n]+", " ", strip_tags(cast.nobody.sees(event["url"])))
    assert "Saturday, July 1, 2090 · 7:00 PM" in page


@pytest.mark.parametrize(
    "wrong", [{"starts_at": "2090-07-01T19:00"}, {"starts_at": "1066-10-14T09:00Z"}, {"seats": 0}]
)
def test_a_bad_field_is_named(cast, wrong):
    assert cast.manager.post(EVENTS, {**NIGHT, **wrong}).json()["errors"].keys() == wrong.keys()


def test_the_list_has_coming_public_events_soonest_first(cast):
    days = {day: cast.event(starts_at=timezone.now() + timedelta(days=day)) for day in (9, -1, 2)}
    cast.event(status=Status.DRAFT)
    listed = [event["id"] for event in cast.nobody.get(EVENTS).json()["results"]]
    assert listed == [str(days[2].pk), str(days[9].pk)]


def test_only_its_staff_see_a_draft(cast):
    draft = cast.event(status=Status.DRAFT)
    for path in (f"/e/{draft.pk}/", f"/e/{draft.pk}/calendar.ics"):
        people = (cast.host, cast.outsider, cast.nobody)
        assert [person.browser.get(path).status_code for person in people] == [200, 404, 404]
    assert cast.outsider.get(f"events/{draft.pk}/").status_code == 404
    assert draft.title not in cast.nobody.browser.get("/").text


def test_the_calendar_file(cast):
    event = cast.manager.post(EVENTS, {**NIGHT, "title": "Bunco; wine,\nand\\cheese"}).json()
    (entry,) = icalendar.Calendar.from_ical(
        cast.nobody.browser.get(event["calendar_url"]).content
    ).events
    assert entry["summary"] == "Bunco; wine, and\\cheese"
    assert entry.start == datetime(2090, 7, 2, tzinfo=UTC)


def test_a_description_is_markdown_and_never_markup(cast):
    text = "**Wine** <script>alert(1)</script> [x](javascript:alert(1)) ![i](http://127.0.0.1/i)"
    page = cast.nobody.browser.get(
        cast.manager.post(EVENTS, {**NIGHT, "description": text}).json()["url"]
    ).text
    assert "<strong>Wine</strong> &lt;script&gt;" in page
    assert 'href="javascript' not in page
    assert 'src="http://127.0.0.1/i"' not in page
