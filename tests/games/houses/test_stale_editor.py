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


def test_a_prize_is_not_saved_for_a_roll_that_someone_has_replaced(cast, event, path):
    save(cast, path, roll__1__name="Run", roll__1__dice="123")
    opened = as_shown(cast.manager, path)
    save(cast, path, roll__1__name="Box", roll__1__dice="444")
    send(cast, path, opened, prop="Boa")
    assert House.of(event).rules.named_roll("Box")
    refused = send(cast, path, opened, prize__0__category="last:1")
    assert "Nothing was saved" in refused.text
    send(cast, path, fields_of(refused))
    assert House.of(event).prizes.prizes[0].of == House.of(event).rules.named_rolls[0].name == "Run"


def test_a_roll_that_was_typed_before_play_began_is_not_added(cast):
    game = cast.night()
    path = f"/manage/e/{game.id}/rules/"
    opened = as_shown(cast.manager, path) | {"roll-1-name": "Run", "roll-1-dice": "123"}
    game.tap(2, "one/1")
    assert "Prize 1:" in send(cast, path, opened, prize__0__category="most:1").text
    assert "scoring stays" in send(cast, path, opened).text
    assert House.of(game.event).rules.named_rolls == ()


def test_a_booking_that_comes_in_meanwhile_is_no_clash(cast, event, path):
    opened = as_shown(cast.manager, path)
    type(event).objects.filter(pk=event.pk).update(seats=event.seats + 4)
    assert "are saved" in send(cast, path, opened, players=99, goal=30).text


def test_the_log_words_the_newer_settings(cast, path):
    roll = {"roll__1__name": "Run", "roll__1__dice": "123", "roll__1__unless_bunco": "on"}
    more = {"round_seconds": 45, "notes": "Sixes are wild.", "amounts_from_pot": "on"}
    save(cast, path, pair_points=5, prize__0__worth="$5 and a hat", **roll, **more)
    assert LogEntry.objects.latest("pk").text == (
        "Changed the night’s rules: “Points for two of the round’s number” is 5; the named rolls "
        "are “Run” (1-2-3, unless it is a bunco); the timer is 45 seconds; the house’s own "
        "sentences are new; the prizes are $5 with a gift; a gift; fixed amounts always come out "
        "of the pot."
    )
