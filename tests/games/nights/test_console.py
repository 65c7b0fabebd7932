"""Tests the console's latecomers, and its buttons when the page has gone stale."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from bookings.events.models import Event
from bookings.reservations.checkin import check_in, guest_list
from core.audit.models import LogEntry
from games.nights.hosting.starting import Players, start_night
from tests.cast import Game
from tests.games.houses.editing import agreeing_to
from tests.games.pages import Page


def console(cast, game):
    return cast.host.browser.get(f"/manage/e/{game.id}/night/")


class TestALatecomer:
    @pytest.fixture
    def game(self, cast):
        event = cast.event(booked=8)
        self.ticket = guest_list(event).first()
        check_in(guest_list(event).exclude(pk=self.ticket.pk))
        game = Game(start_night(event, Players.CHECKED_IN))
        page = console(cast, game)
        assert "Bring in" not in page.text
        assert page.context["quiet_in"] == 4
        check_in(guest_list(event))
        assert "Bring in Ana Reyes" in console(cast, game).text
        return game

    def press(self, cast, game, button):
        fields = {button: self.ticket.player_id, "on_console": "yes"}
        page = cast.host.sends(f"/manage/e/{game.id}/night/players/walk-in/", fields)
        assert "Round 1 of 6" in page
        assert "Bring in" not in page
        return page

    def test_is_brought_in_with_one_tap(self, cast, game):
        assert "Ana Reyes joined. She is at table" in self.press(cast, game, "arrive")
        assert "Ana Reyes" in game.seats().players

    def test_waits_for_the_next_round(self, cast, game):
        assert "comes in at the next round" in self.press(cast, game.play_round(), "arrive")
        assert "Ana Reyes" in game.next().seats().players

    def test_may_only_watch_and_then_change_her_mind(self, cast, game):
        self.press(cast, game, "stay_out")
        assert "Ana Reyes" not in game.seats().players
        for button in ("arrive", "stay_out"):
            self.press(cast, game, button)
            assert "Ana Reyes" in game.seats().players


def timers(game):
    return game.night.round_seconds, game.night.countdown_seconds


def shown(response):
    form = response.context["clock_form"]
    return {each.name: each.value() for each in form}


def test_saving_one_timer_leaves_the_other_as_someone_else_set_it(cast):
    game = cast.night()
    opened = shown(console(cast, game))
    cast.host.api("PUT", f"{game.path}clock/", {"round": 1, "timer": 90, "countdown": None})
    game.press(cast.host, "clock", **opened | {"countdown": 10})
    assert timers(game) == (90, 10)
    assert "90 seconds after the starting bell" in console(cast, game).text


def test_two_who_change_the_same_timer_clash_once(cast):
    game = cast.night()
    opened, step = shown(console(cast, game)), f"/manage/round/{game.night.round.pk}/step/"
    game.press(cast.host, "clock", **opened | {"timer": 60})
    refused = cast.host.browser.post(step, opened | {"timer": 120, "step": "clock"}, follow=True)
    assert "Nothing was saved" in refused.text
    assert (timers(game), shown(refused)["timer"]) == ((60, None), "120")
    game.press(cast.host, "clock", **shown(refused))
    assert timers(game) == (120, None)


def test_a_break_that_is_sent_again_does_not_start_over(cast):
    game = cast.night()
    seen = console(cast, game).context["break_seen"]
    game.press(cast.host, "break", minutes=5, seen=seen)
    until = game.night.break_until
    game.press(cast.host, "break", minutes=5, seen=seen)
    assert game.night.break_until == until
    game.press(cast.host, "break", minutes=0, seen=console(cast, game).context["break_seen"])
    assert game.night.break_until is None


def test_an_old_page_does_not_take_back_a_later_bell(cast):
    game = cast.night().play_round()
    seen = console(cast, game).context["room"].log.bell.id
    game.press(cast.host, "take_back_bell", seen=seen)
    game.tap(1, "bunco/2")
    assert "has rung again" in game.press(cast.host, "take_back_bell", seen=seen)
    assert cast.host.get(game.path).json()["bell"]


def test_taking_back_a_start_that_has_scores_is_confirmed(cast):
    game = cast.night().play_round()
    page = game.press(cast.host, "take_back", ask_first="yes")
    assert game.night.is_playing
    game.press(cast.host, "take_back", ask_first="yes", **agreeing_to(page))
    assert game.night.is_planned


def test_a_hosts_scoring_is_logged_once_a_round_and_each_undo_is(cast):
    game, last, before = cast.night(), str(uuid4()), LogEntry.objects.latest("pk").pk
    for person in (cast.nobody, cast.host, cast.host):
        game.send(person, 2, type="tally", score="one", team=1)
    game.send(cast.host, 2, type="tally", score="one", team=1, id=last)
    game.send(cast.host, 2, type="undo", undoes=last)
    assert [each.text for each in LogEntry.objects.filter(pk__gt=before).order_by("pk")] == [
        "Kept score at table 2 in round 1.",
        "Undid a tap at table 2 in round 1.",
    ]


def test_downloading_the_night_file_is_logged(cast):
    cast.host.sees(f"/manage/e/{cast.night().play_round().finish().id}/night/file/")
    assert LogEntry.objects.latest("pk").text == "Downloaded the night file."


@pytest.mark.parametrize(("hours", "is_offered"), [(4, True), (13, False)])
def test_the_venues_page_leads_back_to_a_long_game_but_not_a_forgotten_one(cast, hours, is_offered):
    game = cast.night()
    Event.objects.filter(pk=game.id).update(starts_at=timezone.now() - timedelta(hours=hours))
    assert ("Back to the game" in cast.manager.sees("/manage/v/tap-room/")) == is_offered


def test_saving_the_rules_during_the_night_leads_back_to_the_console(cast):
    page = Page(cast.manager, f"/manage/e/{cast.night().id}/rules/").press("Use these rules")
    assert "The house rules are saved." in page
    assert "Ring the starting bell" in page
