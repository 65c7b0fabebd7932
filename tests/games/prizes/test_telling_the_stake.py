"""Test that players and the door hear of the stake wherever they hear a seat's price."""

import re
from dataclasses import replace

import pytest

from bookings.events.stakes import StakesAsTold
from bookings.reservations.booking import book
from core.outbox.runner import run_due
from games.nights.hosting.rule_changes import choose_rules
from games.nights.house import House
from games.nights.models import SavedRules
from games.rules.prizes import Category, Prize, PrizeList
from league.regulars.inviting import mail_invitation
from tests.cast import party
from tests.config.test_hot_paths import queries
from tests.games.houses.editing import EDITOR, save
from tests.games.houses.test_saved_rules import night_with, update_nights
from tests.games.nights.test_event_form import FORM
from tests.league.regulars.scenes import Weekly

BRING = "brings $5 in cash for the pot."
WARNING = "This changes what players bring for the pot, and people have booked for"
AT_THE_DOOR = "Each player also puts $5 into the pot."


def prizes(stake):
    return PrizeList((Prize(Category.MOST_WINS, 1000),), stake=stake)


def with_a_stake(event, stake):
    choose_rules(event, replace(House.of(event), prizes=prizes(stake)))
    return event


@pytest.mark.parametrize("stake", [0, 500])
def test_the_page_the_tickets_the_mail_and_the_door_name_the_stake(cast, online, mailoutbox, stake):
    event = with_a_stake(cast.event(), stake)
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


def test_a_night_with_a_stake_is_not_called_free_once_it_has_begun(cast):
    event = cast.night(prizes=prizes(500)).night.event
    page, ticket = (cast.nobody.sees(e.get_absolute_url()) for e in (event, event.bookings.first()))
    assert (BRING in page, "Free" in page, "Free" in ticket) == (True, False, False)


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


def test_a_list_gives_each_night_its_own_stake_with_no_query_for_each(cast):
    def add(price, stake):
        with_a_stake(cast.event(price=price, entry="door" if price else "free"), stake)

    def listed():
        page = " ".join(cast.nobody.sees(cast.venue.get_absolute_url()).split())
        return re.findall(r"<small> ([^<]*) · 12 seats left", page)

    cast.event()
    add(0, 500)
    assert listed() == ["Free", "$5 for the pot"]
    before = queries(listed)
    add(1000, 0)
    add(1000, 300)
    assert listed() == ["Free", "$5 for the pot", "$10", "$10 + $3 for the pot"]
    assert queries(listed) == before


@pytest.mark.parametrize(
    ("price", "stake", "cost"),
    [
        (0, 0, "Free"),
        (0, 500, "$5 for the pot"),
        (1000, 500, "$10 a seat, paid at the door + $5 for the pot"),
    ],
)
def test_a_player_who_is_asked_back_hears_of_the_stake(
    cast, online, mailoutbox, price, stake, cost
):
    weekly = Weekly(cast, price=price, entry="door" if price else "free")
    event = with_a_stake(weekly.coming[0], stake)
    mail_invitation("fay@example.com", [str(event.pk)], "https://example.com")
    mail, ticket = mailoutbox[-1], cast.nobody.sees(weekly.ana.get_absolute_url())
    for said in (mail.body, mail.alternatives[0].content, ticket.partition("Come back next")[2]):
        assert f"PM · {cost}" in said


def test_looking_for_changed_stakes_takes_no_query_for_each_date(cast):
    events = [cast.event(booked=1) for _date in range(5)]
    few, many = (
        queries(lambda e=each: StakesAsTold(e).warnings()) for each in (events[:2], events)
    )
    assert few == many
