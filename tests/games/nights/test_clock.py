"""Tests the round timer, breaks and the countdown."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from core.outbox.runner import run_due
from games.nights.display.attention import by_need
from games.nights.storage.room import Room


@pytest.fixture
def wait():
    with time_machine.travel(timezone.now(), tick=False) as traveller:

        def wait(seconds):
            run_due()
            traveller.shift(timedelta(seconds=seconds))
            run_due()

        yield wait


def state(cast, game):
    return cast.host.get(game.path).json()


def confirm_all(game):
    for number in (1, 2):
        game.tap(number, "confirm")


def test_only_the_head_table_or_the_host_rings_the_starting_bell(cast):
    game = cast.night()
    assert game.send(cast.nobody, 2, type="start")["code"] == "not_head_table"
    assert game.send(cast.nobody, 1, type="start")["started"] is True
    game.play_round().next()
    assert game.send(cast.nobody, 1, type="start", round=1)["started"] is False
    game.press(cast.host, "start")
    assert state(cast, game)["started"] is True


def test_a_tap_is_never_refused_for_want_of_it(cast):
    game = cast.night()
    lower = game.send(cast.nobody, 2, type="tally", score="two", team=1)
    head = game.send(cast.nobody, 1, type="tally", score="two", team=1)
    assert [(each["score"], each["started"]) for each in (lower, head)] == [
        ([2, 0], False),
        ([2, 0], True),
    ]


def test_the_timer_runs_from_the_starting_bell_in_every_round(cast, wait):
    game = cast.night(bell="host")
    game.press(cast.host, "clock", timer=120, countdown=0)
    for _ in range(2):
        wait(500)
        game.press(cast.host, "start")
        game.play_round()
        wait(119)
        assert state(cast, game)["bell"] is False
        wait(1)
        assert state(cast, game)["bell"] is True
        game.next()


def test_one_rounds_timer_never_ends_the_next(cast, wait):
    game = cast.night()
    game.press(cast.host, "clock", timer=60, countdown=0)
    game.play_round().next()
    wait(61)
    assert state(cast, game).items() >= {"round": 2, "bell": False, "clock": None}.items()


def test_the_next_round_follows_a_countdown_once_all_have_confirmed(cast, wait):
    game = cast.night(targets=[1, 2])
    game.press(cast.host, "clock", timer=0, countdown=10)
    game.play_round().tap(1, "confirm")
    wait(60)
    assert state(cast, game)["clock"] is None
    game.tap(2, "confirm")
    wait(9)
    assert state(cast, game)["clock"]["label"] == "Next round in"
    wait(1)
    assert state(cast, game)["round"] == 2
    confirm_all(game.play_round())
    wait(60)
    assert state(cast, game).items() >= {"round": 2, "status": "playing"}.items()


def test_undoing_a_confirmation_stops_the_countdown(cast, wait):
    game = cast.night().play_round()
    game.press(cast.host, "clock", timer=0, countdown=10)
    game.tap(1, "confirm")
    id = game.tap(2, "confirm")
    wait(5)
    game.send(cast.nobody, 2, type="undo", undoes=id)
    wait(60)
    assert state(cast, game).items() >= {"round": 1, "clock": None}.items()


def test_a_break_holds_the_countdown_until_it_is_over(cast, wait):
    game = cast.night().play_round()
    game.press(cast.host, "clock", timer=0, countdown=10)
    assert "End the break" in game.press(cast.host, "break", minutes=5)
    confirm_all(game)
    wait(299)
    wait(1)
    assert state(cast, game)["round"] == 1
    wait(10)
    assert state(cast, game)["round"] == 2


def test_tables_that_need_the_host_come_first(cast, wait):
    game = cast.night(players=20)
    game.press(cast.host, "start")
    game.tap(4, "one/1")
    wait(80)
    game.tap(5, "one/1 one/2")
    game.tap(3, "two/1")
    game.tap(2, "two/1")
    game.tap(1, "bunco/1")
    game.tap(2, "confirm")
    needs = [(table.row.number, need) for table, need in by_need(Room.load(game.night))]
    assert needs == [
        (5, "tied"),
        (4, "quiet"),
        (1, "unconfirmed"),
        (3, "unconfirmed"),
        (2, "confirmed"),
    ]


def test_a_large_rooms_console_shows_only_the_tables_that_need_her_most(cast):
    game = cast.night(players=104)
    for number in range(2, 26):
        game.tap(number, "one/1")
    game.tap(26, "one/1 one/2")
    game.tap(1, "bunco/1")
    page = cast.host.browser.get(f"/manage/e/{game.id}/night/").text
    shown = re.findall(r'data-table="(\d+)"', page)
    assert (len(shown), shown[0], "2 more tables" in page) == (24, "26", True)
    path = f"/manage/round/{game.night.round.pk}/"
    assert cast.host.browser.get(path, {"table": "25"}).url == f"{path}table/25/"
    assert "There is no table 27" in cast.host.browser.get(path, {"table": "27"}).text
