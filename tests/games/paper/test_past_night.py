"""Test entering a night after the fact, from its paper cards."""

from datetime import UTC, datetime

import pytest

from bookings.events.models import Event
from games.nights.house import House
from tests.league.scenes import Season

pytestmark = pytest.mark.usefixtures("clock")
PAGE = "/manage/v/tap-room/past-night/"
MARCH = {"day": "2026-03-03", "title": "March bunco", "rules": "bar"}


def cards_page(cast, **changes):
    return cast.host.browser.post(PAGE, MARCH | changes)["Location"]


def key_in(cast, path):
    cards = [("Ana", 4, 2), ("Bo", 2, 4)]
    fields = {
        f"{box}-new{at}": value
        for at, card in enumerate(cards)
        for box, value in zip(("name", "wins", "losses"), card, strict=True)
    }
    return cast.host.sends(path, fields, anyway="")


def test_a_host_enters_it_and_it_counts_for_the_season(cast):
    season = Season(cast)
    assert PAGE in cast.host.sees("/manage/v/tap-room/")
    assert "2 cards are saved" in key_in(cast, cards_page(cast))
    assert season.table() == "1 Ana 4, 2 Bo 2"
    assert str(Event.objects.get().night.played_on) == "2026-03-03"
    assert "March bunco" not in cast.nobody.sees("/v/tap-room/")


def test_the_list_of_nights_counts_the_players_of_one_that_has_ended(cast):
    key_in(cast, cards_page(cast))
    listed = cast.host.sees("/manage/v/tap-room/")
    assert ("2 players" in listed, " booked" in listed) == (True, False)


def test_a_night_that_is_there_already_is_used(cast):
    planned = cast.event(starts_at=datetime(2026, 3, 4, 1, tzinfo=UTC))  # The evening of March 3.
    assert str(planned.pk) in cards_page(cast)
    assert cards_page(cast, day="2026-03-04") == cards_page(cast, day="2026-03-04")


def test_a_day_with_results_gets_a_second_night_only_if_she_says_so(cast):
    key_in(cast, cards_page(cast, rules="bunny"))
    assert "That day has results already" in cast.host.sends(PAGE, MARCH)
    assert Event.objects.count() == 1
    cards_page(cast, another="", rules="last")
    assert len({House.of(each).rules for each in Event.objects.all()}) == 1 < Event.objects.count()


@pytest.mark.parametrize("day", ["2099-01-01", "1999-12-31"])
def test_a_date_that_cannot_have_been_played_is_refused(cast, day):
    assert "from the year 2000 to today" in cast.host.sends(PAGE, MARCH, day=day)
    assert not Event.objects.exists()


@pytest.mark.parametrize("count", [4, 7])
def test_it_has_no_empty_seats_for_the_report_to_count(cast, count):
    boxes = ("name", "wins", "losses")
    cards = [(f"Player {at}", 3, 3) for at in range(count)]
    fields = {
        f"{box}-new{at}": value
        for at, card in enumerate(cards)
        for box, value in zip(boxes, card, strict=True)
    }
    cast.host.sends(cards_page(cast), fields, anyway="")
    assert Event.objects.get().seats == count
