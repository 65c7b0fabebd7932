"""Test that players and the door hear of the stake wherever they hear a seat's price."""

from dataclasses import replace

import pytest

from bookings.reservations.booking import book
from core.outbox.runner import run_due
from games.nights.hosting.rule_changes import choose_rules
from games.nights.house import House
from games.nights.models import SavedRules
from games.rules.prizes import Category, Prize, PrizeList
from tests.cast import party
from tests.games.houses.editing import EDITOR, save
from tests.games.houses.test_saved_rules import night_with, update_nights
from tests.games.nights.test_event_form import FORM

BRING = "brings $5 in cash for the pot."
WARNING = "This changes what players bring for the pot, and people have booked for"
AT_THE_DOOR = "Each player also puts $5 into the pot."


def prizes(stake):
    return PrizeList((Prize(Category.MOST_WINS, 1000),), stake=stake)


@pytest.mark.parametrize("stake", [0, 500])
def test_the_page_the_tickets_the_mail_and_the_door_name_the_stake(cast, online, mailoutbox, stake):
    event = cast.event()
    choose_rules(event, replace(House.of(event), prizes=prizes(stake)))
    booking = book(event, party("Ana", 2))
    run_due()
    pages = [cast.nobody.sees(each.get_absolute_url()) for each in (event, *booking.tickets.all())]
    assert [BRING in each for each in (*pages, mailoutbox[0].body)] == [bool(stake)] * 4
    assert (AT_THE_DOOR in cast.host.sees(f"/manage/e/{event.pk}/")) is bool(stake)
    assert (BRING in cast.manager.sees(f"/manage/e/{event.pk}/write/")) is bool(stake)
    assert ("Free" in pages[1]) is not bool(stake)


def test_the_door_asks_latecomers_for_it_until_the_night_is_over(cast):
    game = cast.night(prizes=prizes(500))
    assert AT_THE_DOOR in cast.host.sees(f"/manage/e/{game.id}/")
    game.play_round().finish()
    assert AT_THE_DOOR not in cast.host.sees(f"/manage/e/{game.id}/")


@pytest.mark.parametrize("booked", [0, 1])
def test_each_page_that_changes_a_stake_warns_if_anyone_has_booked(cast, booked):
    save(cast, EDITOR + "bunny", name="Ours")
    saved = SavedRules.objects.get()
    page = f"/manage/e/{night_with(cast, saved, booked=booked).pk}/"
    save(cast, f"{EDITOR}{saved.pk}", stake=7)
    said = [
        update_nights(cast, saved)[1],
        save(cast, f"{page}rules/", name="", stake=20),
        cast.manager.sends(f"{page}edit/", FORM, preset="bar"),
    ]
    assert [WARNING in each for each in said] == [bool(booked)] * 3
    assert WARNING not in save(cast, f"{page}rules/", name="", goal=30)
