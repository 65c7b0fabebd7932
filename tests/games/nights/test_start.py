"""Tests starting a night."""

import pytest

from tests.names import NAMES


def start(cast, event, players="booked", **more):
    return cast.host.post(f"events/{event.pk}/night/", {"players": players, **more})


def seated(night):
    return [seat and seat["name"] for table in night["tables"] for seat in table["seats"]]


def test_everyone_booked_is_seated_for_round_1(cast):
    response = start(cast, cast.event(booked=12))
    night = response.json()
    assert response.status_code == 201
    assert night.items() >= {"status": "playing", "round": 1, "target": 1, "bell": False}.items()
    assert [table["number"] for table in night["tables"]] == [1, 2, 3]
    assert sorted(seated(night)) == NAMES


def test_or_only_those_who_came(cast):
    event = cast.event(booked=5)
    first, second, third, *_ = event.bookings.order_by("created_at")
    for booking in (first, second, third):
        cast.host.post(f"bookings/{booking.pk}/check-in/")
    cast.host.post(f"bookings/{third.pk}/cancel/")
    assert set(seated(start(cast, event, "checked_in").json())) == {*NAMES[:2], None}


@pytest.mark.parametrize(
    ("preset", "players", "choice", "tables", "sitting_out"),
    [
        ("bar", 14, {}, 4, 0),
        ("bar", 14, {"odd_numbers": "sit_out"}, 3, 2),
        ("tiara", 14, {}, 3, 2),
        ("tiara", 11, {}, 3, 0),
    ],
)
def test_odd_numbers(cast, preset, players, choice, tables, sitting_out):
    event = cast.event(seats=20, booked=players)
    cast.manager.api("PUT", f"events/{event.pk}/rules/", {"preset": preset})
    night = start(cast, event, **choice).json()
    assert (len(night["tables"]), len(night["sitting_out"])) == (tables, sitting_out)


def test_one_player_is_too_few_and_booking_stays_open(cast):
    event = cast.event(booked=1)
    assert start(cast, event).json()["code"] == "too_few_players"
    event.refresh_from_db()
    assert event.takes_bookings


def test_a_second_start_keeps_the_first_draw(cast):
    event = cast.event(booked=8)
    first = start(cast, event).json()
    assert start(cast, event).json()["code"] == "already_started"
    assert cast.host.get(f"events/{event.pk}/night/").json() == first


def test_only_staff_see_full_names_and_the_screen_shows_no_key(cast):
    game = cast.night(players=4)
    night = cast.host.get(game.path).json()
    screen = cast.nobody.browser.get(night["screen_url"]).text
    assert "Ana R." in screen
    assert not any(secret in screen for secret in ("Reyes", "@example", game.table(1).key))
    assert "Reyes" in cast.host.get(game.table_path(1)).text
    assert "Reyes" not in cast.outsider.get(game.table_path(1)).text
