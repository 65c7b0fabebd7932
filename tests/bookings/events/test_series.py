"""Test events that repeat."""

from datetime import UTC, timedelta

import pytest
import vobject

from bookings.events.models import Event
from bookings.reservations.booking import book
from core.outbox.runner import run_due
from games.nights.house import House
from tests.cast import party, statuses

pytestmark = pytest.mark.usefixtures("clock")
FORM = {"title": "Bunco", "day": "2027-03-09", "time": "19:00", "seats": 12, "preset": "tiara"}


def make(cast, first, repeat, zone=None):
    if zone:
        cast.venue.time_zone = zone
        cast.venue.save()
    body = {"title": "Bunco", "first": first, "repeat": repeat, "seats": 8, "published": True}
    return cast.manager.post("venues/tap-room/series/", body).json()


def feed(cast):
    """Read a calendar with vobject. The site writes it with another library, icalendar."""
    return vobject.readOne(cast.nobody.sees("/v/tap-room/calendar.ics")).vevent_list


def dates(format="%m-%d"):
    return " ".join(
        f"{each.local_start:{format}}"
        for each in Event.objects.not_cancelled().order_by("starts_at")
    )


def plan(cast, **fields):
    page = cast.manager.sends("/manage/v/tap-room/new-night/", FORM, **fields)
    return page, list(Event.objects.order_by("starts_at"))


def edit(cast, event, asks=False, **fields):
    event.refresh_from_db()
    now = {
        **FORM,
        "day": event.local_start.date(),
        "time": f"{event.local_start:%H:%M}",
        "preset": "as_now",
        "pattern": "as_now",
        "last_day": event.series.last_day or "",
    }
    send = cast.manager.confirms if asks else cast.manager.sends
    return send(f"/manage/e/{event.pk}/edit/", now, **fields)


@pytest.mark.parametrize(
    ("zone", "first", "in_utc"),
    [
        ("America/Chicago", "2027-03-09", ["03-10 01:00", "03-17 00:00"]),
        ("America/Chicago", "2027-11-02", ["11-03 00:00", "11-10 01:00"]),
        ("Australia/Sydney", "2027-03-30", ["03-30 08:00", "04-06 09:00"]),
        ("Australia/Sydney", "2027-09-28", ["09-28 09:00", "10-05 08:00"]),
    ],
)
def test_it_stays_at_seven_across_a_clock_change(cast, zone, first, in_utc):
    make(cast, f"{first}T19:00", "FREQ=WEEKLY;COUNT=2", zone)
    assert [f"{each.dtstart.value.astimezone(UTC):%m-%d %H:%M}" for each in feed(cast)] == in_utc
    assert dates("%H:%M") == "19:00 19:00"


@pytest.mark.parametrize(
    ("first", "repeat", "expected"),
    [
        ("01-12", "FREQ=WEEKLY;INTERVAL=2;UNTIL=20270209", "01-12 01-26 02-09"),
        ("01-12", "FREQ=WEEKLY;UNTIL=20270120T010000Z", "01-12 01-19"),
        ("01-12", "FREQ=WEEKLY;UNTIL=20270120T005959Z", "01-12"),
        ("01-12", "FREQ=MONTHLY;BYDAY=2TU;COUNT=3", "01-12 02-09 03-09"),
        ("01-05", "RRULE:FREQ=MONTHLY;BYDAY=-1FR;COUNT=3", "01-29 02-26 03-26"),
        ("01-31", "FREQ=MONTHLY;COUNT=3", "01-31 03-31 05-31"),
    ],
)
def test_rules_include_their_last_date(cast, first, repeat, expected):
    make(cast, f"2027-{first}T19:00", repeat)
    assert dates() == expected


@pytest.mark.parametrize(
    ("first", "repeat", "note", "second"),
    [
        ("2027-03-07T02:30", "WEEKLY", "so it starts at 3:30 AM", "2027-03-14T03:30:00-05:00"),
        ("2027-10-31T01:30", "WEEKLY", "comes twice", "2027-11-07T01:30:00-05:00"),
        ("2027-01-31T19:00", "MONTHLY", "31 days is skipped", "2027-03-31T19:00:00-05:00"),
    ],
)
def test_it_says_what_it_does_with_what_does_not_exist(cast, first, repeat, note, second):
    series = make(cast, first, f"FREQ={repeat};COUNT=3")
    assert note in series["notes"][0]
    assert series["events"][1]["starts_at"] == second
    assert series["events"][2]["starts_at"][11:16] == first[11:]


@pytest.mark.parametrize(
    "repeat",
    [
        "",
        "weekly",
        "FREQ=SECONDLY",
        "FREQ=DAILY;COUNT=401",
        "FREQ=WEEKLY;UNTIL=20200101",
        "FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30",
    ],
)
def test_a_bad_rule_is_named_and_makes_nothing(cast, repeat):
    assert list(make(cast, "2027-01-12T19:00", repeat)["errors"]) == ["repeat"]
    assert not Event.objects.exists()


def test_the_forms_31st_falls_on_a_short_months_last_day(cast):
    page, _ = plan(cast, day="2027-01-31", pattern="same_date", last_day="2027-04-30")
    assert dates() == "01-31 02-28 03-31 04-30"
    assert "it is on the last day" in page


def test_an_endless_series_keeps_ahead_with_its_rules_and_prizes(cast, clock):
    _, events = plan(cast, pattern="weekly")
    edit(cast, events[-1], title="Only this once")
    clock.move_to(events[0].starts_at + timedelta(weeks=3))
    run_due()
    newest = Event.objects.latest("starts_at")
    assert Event.objects.count() == len(events) + 3
    assert (newest.title, House.of(newest)) == ("Bunco", House.of(events[0]))
    assert House.of(newest).preset.name == "tiara"


def test_moving_or_skipping_one_date_updates_its_feed_entry_in_place(cast):
    _, (_first, second, third) = plan(cast, pattern="weekly", last_day="2027-03-23")
    bookings = [book(each, party("Ana")) for each in (second, third)]
    before = feed(cast)
    edit(cast, second, day="2027-03-17")
    cast.manager.sends(f"/manage/e/{third.pk}/cancel/")
    after = feed(cast)
    assert dates() == "03-09 03-17"
    assert [each.uid.value for each in after] == [each.uid.value for each in before]
    assert [(each.sequence.value, each.status.value) for each in after] == [
        ("0", "CONFIRMED"),
        ("1", "CONFIRMED"),
        ("1", "CANCELLED"),
    ]
    assert statuses(*bookings) == "confirmed confirmed"


def test_this_and_later_dates_move_with_their_bookings(cast, mailoutbox):
    _, (first, second, third) = plan(cast, pattern="weekly", last_day="2027-03-23")
    booking = book(third, party("Ana"))
    edit(
        cast,
        second,
        asks=True,
        scope="later",
        day="2027-03-18",
        time="20:00",
        last_day="2027-03-25",
        preset="bunny",
    )
    run_due()
    assert dates("%m-%d/%H") == "03-09/19 03-18/20 03-25/20"
    assert (Event.objects.count(), statuses(booking)) == (3, "confirmed")
    assert [House.of(each).preset.name for each in (first, second, third)] == [
        "tiara",
        "bunny",
        "bunny",
    ]
    assert mailoutbox[-1].subject == "Bunco (Mar 25) has moved"


@pytest.mark.parametrize("scope", ["one", "later"])
def test_a_date_cannot_move_onto_another(cast, scope):
    _, events = plan(cast, pattern="weekly", last_day="2027-03-23")
    book(events[1], party("Ana"))
    assert "The series has a night" in edit(cast, events[0], scope=scope, day="2027-03-16")
    assert dates() == "03-09 03-16 03-23"


def test_a_form_that_was_left_open_warns_before_it_undoes_a_change(cast):
    _, (event, _second) = plan(cast, pattern="weekly", last_day="2027-03-16")
    edit(cast, event, seats=20, revision=0)
    assert "differs from it in: Seats, Theme" in edit(
        cast, event, theme="Hats", revision=0, entry="free", visibility="public", largest_party=20
    )
    event.refresh_from_db()
    assert (event.seats, event.theme) == (20, "")


def test_a_booked_date_that_a_new_pattern_lacks_stays(cast):
    _, events = plan(cast, pattern="weekly", last_day="2027-04-06")
    book(events[1], party("Ana"))
    page = edit(cast, events[0], asks=True, scope="later", pattern="fortnightly")
    assert dates() == "03-09 03-16 03-23 04-06"
    assert "stay because people booked: March 16" in page


def test_a_change_that_one_later_date_cannot_take_names_it_and_changes_none(cast):
    _, events = plan(cast, pattern="weekly", last_day="2027-03-23")
    book(events[2], party("Ana", 5))
    assert "March 23: 5 seats are booked" in edit(cast, events[0], scope="later", seats=4)
    assert {each.seats for each in Event.objects.all()} == {12}


def test_ending_a_series_keeps_its_bookings_and_makes_no_more_dates(cast, clock):
    _, events = plan(cast, pattern="weekly")
    booking = book(events[3], party("Ana"))
    assert "1 seat is booked in all." in cast.manager.sees(f"/manage/e/{events[2].pk}/cancel/")
    assert "so tell those who booked" in cast.manager.sends(
        f"/manage/e/{events[2].pk}/cancel/", later="on"
    )
    clock.shift(timedelta(weeks=30))
    run_due()
    assert (dates(), statuses(booking)) == ("03-09 03-16", "confirmed")
