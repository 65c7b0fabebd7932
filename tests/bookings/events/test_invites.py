"""Test the calendar files in mail against RFC 5546, and what search engines and feeds are given."""

import json
import re
from datetime import timedelta

import icalendar
import pytest

from bookings.events.planning import cancel_event, change_fields, restore_event
from bookings.reservations.booking import book, cancel, reinstate
from bookings.reservations.party import Party
from core.outbox.runner import run_due
from tests.cast import party


def invites(mailoutbox):
    """Return the method and the entry of each calendar file that has been mailed."""
    parts = (part for each in mailoutbox for part in each.message().walk())
    for part in (each for each in parts if each.get_content_type() == "text/calendar"):
        calendar = icalendar.Calendar.from_ical(part.get_payload(decode=True))
        assert part.get_param("method") == calendar["method"]
        yield str(calendar["method"]), *calendar.walk("VEVENT")


def test_each_change_replaces_her_one_entry(cast, online, mailoutbox, clock):
    booking = book(event := cast.event(), party("Ana"))
    steps = [
        lambda: change_fields(event, {"starts_at": event.starts_at + timedelta(days=1)}),
        lambda: cancel(booking),
        lambda: reinstate(booking),
        lambda: cancel(booking),
        lambda: book(event, party("Ana")),
        lambda: cancel_event(event),
        lambda: restore_event(event),
    ]
    for step in [*steps, list]:
        clock.shift(timedelta(minutes=10))
        run_due()
        step()
    methods, entries = zip(*invites(mailoutbox), strict=True)
    assert methods == ("REQUEST", "REQUEST", *("CANCEL", "REQUEST") * 3)
    numbers = [int(each["sequence"]) for each in entries]
    assert numbers == sorted(set(numbers))
    assert {(e["uid"], e["organizer"].params["cn"], e["attendee"]) for e in entries} == {
        (f"{event.pk}@headtable", "The Tap Room", "mailto:ana@example.com")
    }
    assert [each["status"] for each in entries[1:3]] == ["CONFIRMED", "CANCELLED"]


def test_the_night_stays_in_her_calendar_while_she_has_another_booking(cast, online, mailoutbox):
    event = cast.event()
    _hers, friends = (book(event, Party(name, "ana@example.com")) for name in ("Ana", "Bo"))
    run_due()
    cancel(friends)
    run_due()
    assert [method for method, _entry in invites(mailoutbox)] == ["REQUEST", "REQUEST"]


def test_a_feed_is_valid_when_empty_and_is_sent_only_when_it_has_changed(cast):
    get = cast.nobody.browser.get
    empty = get(feed := "/v/tap-room/calendar.ics")
    assert [each.name for each in icalendar.Calendar.from_ical(empty.content).subcomponents] == [
        "VTIMEZONE"
    ]
    assert get(feed, headers={"If-None-Match": empty["ETag"]}).status_code == 304
    change_fields(cast.event(), {"title": "Luau"})
    assert b"SUMMARY:Luau" in get(feed, headers={"If-None-Match": empty["ETag"]}).content


@pytest.mark.parametrize(
    ("address", "parts"),
    [
        ("Behind the church", ["Behind the church"]),
        (
            "1 Elm St, Suite 2, San Marcos, TX 78666",
            ["1 Elm St, Suite 2", "San Marcos", "TX", "78666"],
        ),
    ],
)
def test_search_engines_get_a_postal_address(cast, address, parts):
    page = cast.nobody.sees(cast.event(address=address).get_absolute_url())
    data = json.loads(re.search(r'ld\+json">(.*?)</script>', page, re.DOTALL)[1])
    assert list(data["location"]["address"].values()) == ["PostalAddress", *parts]
