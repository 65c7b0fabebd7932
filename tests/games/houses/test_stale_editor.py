"""Tests a rules editor that was open while something changed, and edits that reach many dates."""

from datetime import time

import pytest

from bookings.events.recurrence import Repeat
from bookings.events.series import start_series
from core.audit.models import LogEntry
from games.nights.house import House
from tests.games.houses.editing import agreeing_to, as_shown, fields_of, save, send

THIRD_PRIZE = {"prize__2__category": "draw", "prize__2__worth": "Hat"}


@pytest.fixture
def event(cast):
    return cast.event()


@pytest.fixture
def path(event):
    return f"/manage/e/{event.pk}/rules/"


def gifts(event):
    return [each.gift for each in House.of(event).prizes.prizes]


def test_it_changes_only_what_she_changed(cast, event, path):
    opened = as_shown(cast.manager, path)
    save(cast, path, goal=30, wipeout="on", **THIRD_PRIZE)
    send(cast, path, opened, prop="Boa")
    house = House.of(event)
    assert (house.rules.goal, house.rules.wipeout, house.customs.prop) == (30, True, "Boa")
    assert gifts(event) == ["", "", "Hat"]


@pytest.mark.parametrize(
    ("theirs", "hers"), [({"goal": 30}, {"goal": 47}), (THIRD_PRIZE, {"prize__0__worth": "Wine"})]
)
def test_a_clash_is_refused_once_with_what_she_typed(cast, event, path, theirs, hers):
    opened = as_shown(cast.manager, path)
    save(cast, path, **theirs)
    before, refused = House.of(event), send(cast, path, opened, **hers)
    assert "Nothing was saved" in refused.text
    assert f'value="{next(iter(hers.values()))}"' in refused.text
    assert House.of(event) == before
    send(cast, path, fields_of(refused))
    assert House.of(event).rules.goal == 47 or gifts(event) == ["Wine", ""]


def test_two_who_add_the_same_prize_add_one(cast, event, path):
    opened = as_shown(cast.manager, path)
    for _ in range(2):
        assert "are saved" in send(cast, path, opened, **THIRD_PRIZE).text
    assert gifts(event) == ["", "", "Hat"]


def test_starting_again_from_a_preset_does_not_silently_replace_a_later_change(cast, event, path):
    opened = as_shown(cast.manager, f"{path}?from=tiara")
    save(cast, path, goal=30)
    refused = send(cast, f"{path}?from=tiara", opened)
    assert "Nothing was saved" in refused.text
    send(cast, f"{path}?from=tiara", fields_of(refused))
    assert House.of(event).preset.name == "tiara"


def test_she_hears_if_play_began_before_she_saved_the_scoring(cast):
    game = cast.night()
    path = f"/manage/e/{game.id}/rules/"
    opened = as_shown(cast.manager, path)
    game.tap(2, "one/1")
    assert "scoring stays" in send(cast, path, opened, goal=30).text
    assert "scoring stays" not in send(cast, path, opened, prop="Boa").text


def test_the_log_has_the_settings_and_amounts(cast, path):
    save(cast, f"{path}?from=bunny", stake="7.50", goal=25)
    text = LogEntry.objects.latest("pk").text
    assert "“Points to reach” is 25" in text
    assert "the stake is $7.50, and was $0; the prizes are 40% of the pot" in text


def test_later_dates_change_only_after_their_number_is_shown(cast, event, path):
    day = event.local_start.date()
    start_series(event, Repeat("FREQ=WEEKLY;COUNT=4", day, None), time(19))
    dates = list(cast.venue.events.order_by("starts_at")[:4])
    save(cast, f"/manage/e/{dates[2].pk}/rules/", goal=40)
    question = save(cast, path, goal=30, later="")
    later = cast.venue.events.count() - 1
    assert f"{later} later dates get these rules." in question
    assert "1 of them has rules of its own" in question
    assert House.of(event).rules.goal == 21
    done = save(cast, path, goal=30, asked_about_later="yes", **agreeing_to(question))
    assert f"{later + 1} dates changed." in done
    assert {House.of(each).rules.goal for each in dates} == {30}
