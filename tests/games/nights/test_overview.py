"""The tables' summaries say what a replay of the round would."""

import re
from random import Random

import pytest

from bookings.reservations.models import Ticket
from bookings.reservations.party_changes import hand_over
from core.live.messages import Address
from games.nights.hosting.prop import holders_now
from games.nights.live.source import NightStreams
from games.nights.models import Table
from games.nights.storage.overview import Overview
from games.nights.storage.room import Room


def shown(room):
    return [(each.state, each.mark) for each in room.tables], holders_now(room), room.bell


@pytest.mark.parametrize("preset", ["bar", "tiara", "tournament"])
def test_after_any_taps_undos_and_bells(cast, preset):
    game, dice, host = cast.night(23, preset), Random(preset), cast.host
    for _step in range(70):
        number = dice.randint(1, 5)
        lines = Room.load(game.night).log.at(number)
        match dice.choice(["score"] * 6 + ["undo", "undo", "confirm", "bell", "take_back_bell"]):
            case "score" if number % 2:
                game.send(host, number, type="roll", dice=dice.choices([1, 1, 2], k=3))
            case "score":
                score = dice.choice(["mini", "mini", "bunco"])
                game.send(host, number, type="tally", score=score, seat=dice.randint(1, 4))
            case "undo":
                game.send(host, number, type="undo", undoes=lines[-1].id if lines else None)
            case "confirm":
                game.send(host, number, type="confirm")
            case step:
                game.press(host, step)
        assert shown(Overview.of(game.night)) == shown(Room.load(game.night))


def test_a_round_that_was_in_play_during_the_upgrade_is_replayed(cast):
    game = cast.night(8)
    game.tap(2, "two/1 bunco/2")
    Table.objects.update(summary="", mark="", bunco_at=None)
    assert shown(Overview.of(game.night)) == shown(Room.load(game.night))
    assert Overview.of(game.night).tables[1].state.score == (2, 21)


def test_a_large_rooms_screen_is_sent_a_screenful_at_a_time(cast):
    game = cast.night(200)
    game.press(cast.host, "start")  # Until then it lists everyone from A to Z.
    screen = f"/screen/{game.night.screen_key}/"
    for start, first, count in [("", 1, 24), ("40", 40, 11), ("51", 1, 24), ("x", 1, 24)]:
        page = cast.nobody.sees(f"{screen}?from={start}")
        assert (f'data-table="{first}"' in page, page.count("data-table=")) == (True, count)


def test_a_ticket_that_is_handed_on_loses_its_stream(cast):
    cast.event(booked=2)
    tickets = list(Ticket.objects.all())
    addresses = [Address("ticket", each.key) for each in tickets]
    hand_over(tickets[0], "Zoe Ray", "zoe@example.com")
    assert NightStreams().revoked(addresses) == addresses[:1]
    assert list(NightStreams().views(addresses)) == addresses[1:]


def test_a_stale_page_cannot_test_the_bell_once_play_has_begun(cast):
    game = cast.night(8)
    assert "The bell rang on every" in cast.host.sends(f"/manage/e/{game.id}/test-bell/")
    game.press(cast.host, "start")
    assert "no longer be tested" in cast.host.sends(f"/manage/e/{game.id}/test-bell/")
    assert (game.night.bell_tests, Room.load(game.night).bell) == (1, False)


def test_the_console_looks_again_when_a_table_could_have_gone_quiet(clock, cast):
    game = cast.night(8)
    game.press(cast.host, "start")
    clock.shift(50)
    game.tap(1, "one/1")
    seconds = re.search(r'data-seconds="(\d+)"', cast.host.sees(f"/manage/e/{game.id}/night/"))[1]
    assert 10 <= int(seconds) <= 25
    clock.shift(int(seconds))
    assert "Gone quiet" in cast.host.sees(f"/manage/e/{game.id}/night/")
