"""Test the limits on what visitors with no account can do."""

from datetime import timedelta

import pytest

from core.accounts.models import User
from core.limits.rates import HOUR, Rate
from games.nights.limits import MOST_ENTRIES_AT_A_QUICK_TABLE
from games.quick import limits
from games.quick.models import QuickGame
from tests.cast import Person
from tests.games.quick.hostess import FRIENDS, Hostess

pytestmark = pytest.mark.django_db
TWO = {"players": FRIENDS[:2]}
SIXTY = [f"Friend {number}" for number in range(60)]


def test_one_network_starts_thirty_games_an_hour(clock):
    assert Person().post("games/", {"players": []}).status_code == 400  # It does not count.
    assert {Person().post("games/", TWO).status_code for _ in range(30)} == {201}
    refused = Person().post("games/", TWO)
    assert (refused.status_code, refused.json()["code"]) == (429, "rate_limited")
    page = Person().browser.post("/play/", {"players": "Ana\nBo"})
    assert page.status_code == 429
    assert "Too many games were started from this network" in page.text
    assert "Ana\nBo" in page.text
    assert Person().post("games/", TWO, REMOTE_ADDR="192.0.2.7").status_code == 201
    clock.shift(timedelta(hours=1))
    assert Person().post("games/", TWO).status_code == 201


def test_a_full_site_has_room_again_when_a_game_ends_or_is_left(monkeypatch, clock):
    monkeypatch.setattr(limits, "MOST_LIVE_GAMES", 2)
    first, _in_a_lobby = Hostess().starts(), Hostess().starts(lobby="")
    assert Person().post("games/", TWO).json()["code"] == "too_many_games"
    operator = Person(User.objects.create(email="op@example.com", is_site_owner=True))
    assert "In play: 2," in operator.sees("/manage/status/")
    first.plays_to_the_end()
    assert Person().post("games/", TWO).status_code == 201
    assert "all the quick games that it can" in first.sends(f"{first.page}again/")
    clock.shift(timedelta(hours=7))
    assert Person().post("games/", TWO).status_code == 201
    assert QuickGame.objects.count() == 4


def test_no_way_in_takes_a_sixty_first_player():
    playing, waiting = Hostess().starts_by_api(SIXTY), Hostess().starts(SIXTY, lobby="")
    full = "A quick game takes up to 60 players."
    assert full in playing.sends(f"{playing.console}players/", name="Zed")
    assert playing.post(f"{playing.game.path}players/", {"name": "Zed"}).json()["detail"] == full
    assert full in waiting.sends(f"/manage/e/{waiting.event.pk}/lobby/", name="Zed")
    assert [each.venue.players.count() for each in (playing, waiting)] == [60, 60]


def test_a_quick_games_table_takes_fewer_entries_than_a_venues(cast):
    games = Hostess().starts().game, cast.night()
    for game in games:
        game.night.tables.update(version=MOST_ENTRIES_AT_A_QUICK_TABLE)
    quick, venues = (each.send(Person(), 1, type="tally", score="one", team=1) for each in games)
    assert (quick["code"], venues["score"]) == ("too_many_entries", [1, 0])


def test_the_link_and_the_token_share_a_limit_on_steps(monkeypatch, clock):
    monkeypatch.setattr(limits, "STEPS_IN_AN_HOUR", Rate("steps", 1, HOUR))
    hers = Hostess().starts_by_api()
    hers.game.press(hers, "start")
    assert "That is too many for now" in hers.game.press(hers, "bell")
    assert hers.post(f"{hers.game.path}bell/").status_code == 429
    assert hers.game.send(hers, 1, type="tally", score="one", team=1)["score"] == [1, 0]
