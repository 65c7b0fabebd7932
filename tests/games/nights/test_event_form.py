"""Tests the form that creates or edits an event."""

from datetime import UTC, datetime

import pytest

from bookings.events.models import Event
from games.nights.house import House

NEW = "/manage/v/tap-room/new-night/"
FORM = {"title": "Bunco", "day": "2090-07-01", "time": "19:00", "seats": 12, "preset": "bunny"}


def test_it_publishes_in_the_venues_time_with_its_rules(cast):
    cast.manager.browser.post(NEW, {**FORM, "sets": 5})
    event = Event.objects.get()
    assert (event.is_published, event.starts_at) == (True, datetime(2090, 7, 2, tzinfo=UTC))
    page = cast.nobody.browser.get(event.get_absolute_url()).text
    assert all(words in page for words in ("We play 30 rounds", "Birdie", "$5 into the pot"))


@pytest.mark.parametrize(
    ("wrong", "field"),
    [
        ({"day": "2001-01-01"}, "day"),
        ({"day": "0001-01-01"}, "day"),
        ({"day": "9999-12-31"}, "day"),
        ({"day": "2090-03-12", "time": "02:30"}, "time"),
        ({"seats": "twelve"}, "seats"),
        ({"sets": 13}, "sets"),
    ],
)
def test_a_problem_is_named_beside_its_field(cast, wrong, field):
    page = cast.manager.browser.post(NEW, {**FORM, "title": "Kept", **wrong}).text
    assert f'id="id_{field}_error"' in page
    assert 'value="Kept"' in page
    assert not Event.objects.exists()


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"seats": 4}, "5 seats are booked"), ({"draft": ""}, "must stay published")],
)
def test_an_edit_never_strands_a_booking(cast, change, reason):
    path = f"/manage/e/{cast.event(booked=5).pk}/edit/"
    assert reason in cast.manager.browser.post(path, {**FORM, **change}).text
    assert Event.objects.get().title == "Tuesday bunco"


def test_the_back_button_does_not_publish_it_twice(cast):
    pages = [cast.manager.browser.post(NEW, FORM) for _ in range(2)]
    assert "You have already made this night" in pages[1].text
    assert Event.objects.count() == 1


def test_an_edit_keeps_settings_that_the_form_does_not_show(cast):
    event = cast.event()
    cast.manager.api("PUT", f"events/{event.pk}/rules/", {"preset": "bunny", "goal": 25})
    cast.manager.browser.post(f"/manage/e/{event.pk}/edit/", {**FORM, "preset": "as_now"})
    assert House.of(event).rules.goal == 25
