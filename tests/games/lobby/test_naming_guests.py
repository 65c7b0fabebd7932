"""Tests how the door names an unnamed guest, before the game and during it."""

import pytest

from bookings.reservations.booking import book
from bookings.reservations.models import Ticket
from core.outbox.runner import run_due
from games.nights.hosting.starting import Players, start_night
from tests.cast import Game, party
from tests.games.lobby.guests import names_on


@pytest.fixture
def guest(cast):
    return book(cast.event(booked=2), party("Mary Smith", 2)).tickets.last()


def at_the_door(cast, guest, name, **step):
    return cast.host.sends(f"/manage/e/{guest.event.pk}/door/", {f"name-{guest.pk}": name}, **step)


def test_the_door_asks_and_a_check_in_needs_no_answer(cast, guest):
    page = at_the_door(cast, guest, " ", here=guest.pk)
    assert "Name of Guest of Mary Smith" in page
    assert Ticket.objects.get(pk=guest.pk).checked_in_at
    for _tap in range(2):
        page = at_the_door(cast, guest, "Bea  Wu")
    assert "What is her name?" not in page
    assert "Change name" in page
    assert (names_on(guest.event)[-1], Ticket.objects.get(pk=guest.pk).key) == ("Bea Wu", guest.key)


def test_a_name_that_is_refused_does_not_hold_up_her_check_in(cast, guest):
    assert "at most 80" in at_the_door(cast, guest, "x" * 81, here=guest.pk)
    assert Ticket.objects.get(pk=guest.pk).checked_in_at


def test_an_old_page_does_not_replace_a_name(cast, guest):
    at_the_door(cast, guest, "Bea")
    assert "that guest is now named Bea" in at_the_door(cast, guest, "Cy")


def test_a_guest_of_another_night_is_not_named(cast, guest):
    cast.host.sends(f"/manage/e/{cast.event().pk}/door/", {f"name-{guest.pk}": "Bea"})
    assert Ticket.objects.get(pk=guest.pk).unnamed


def test_a_name_given_after_the_start_reaches_her_seat_her_card_and_the_tv(cast, guest):
    game = Game(start_night(guest.event, Players.BOOKED)).play_round().next()
    hers = game.night.entrants.get(player=guest.player)
    at_the_door(cast, guest, "Mary Stone")
    run_due()
    screen = cast.nobody.sees(f"/screen/{game.night.screen_key}/")
    assert "Mary St." in screen
    assert "Mary Sm." in screen
    assert "’s guest" not in screen
    assert game.night.entrants.get(name="Mary Stone") == hers
    game.play_round().finish()
    file = cast.host.get(f"{game.path}file/").text
    assert "Mary Stone" in file
    assert "Guest of" not in file


def test_a_slip_is_put_right_in_mid_game_but_a_regular_is_not_renamed(cast, guest):
    game = Game(start_night(guest.event, Players.BOOKED))
    assert cast.host.api("PATCH", f"tickets/{guest.pk}/", {"name": "Bae"}).json()["name"] == "Bae"
    people = f"/manage/e/{game.id}/lobby/people/"
    cast.host.sends(f"{people}{guest.pk}/", name="Bea", rename="")
    run_due()
    assert "Bea" in game.seats().tables[0]
    booker = guest.booking.own_ticket
    assert "her name stays" in cast.host.sends(f"{people}{booker.pk}/", name="Mae", rename="")
