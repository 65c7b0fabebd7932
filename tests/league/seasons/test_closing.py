from datetime import timedelta

import pytest
from django.utils import timezone

from bookings.events.models import Event
from core.outbox.runner import run_due
from games.nights.hosting.starting import Players, start_night
from tests.cast import Game
from tests.league.scenes import Season, play, player, two_venue_league

PRIZES = {"first": "The cup", "second": "A bottle", "most_buncos": "Fuzzy dice"}


@pytest.fixture
def season(cast, clock):
    season = Season(cast, ends_on="2027-12-31", prizes=PRIZES)
    season.night = play(cast, "03-02", "Ana 5-1, Bo 4-2 2, Cy 2-4, DI 2-4, Eve 1-5")
    return season


def correct(cast, season, name, **figures):
    path = f"events/{season.night.pk}/night/cards/{player(cast.venue, name).pk}/"
    cast.manager.api("PATCH", path, figures)
    run_due()
    return season.admin.get(season.path).json()["flagged"]


def hall(cast, season):
    plaques = cast.nobody.get(f"leagues/{season.league.pk}/hall-of-fame/").json()["results"]
    return [[(prize["reward"], *prize["winners"]) for prize in each["prizes"]] for each in plaques]


def test_closing_puts_the_winners_in_the_hall_of_fame_and_freezes_the_season(cast, season):
    assert hall(cast, season) == []
    for _ in range(2):
        assert season.post("close")["closed"]
    assert hall(cast, season) == [[("The cup", "Ana"), ("A bottle", "Bo"), ("Fuzzy dice", "Bo")]]
    assert season.patch(scheme={"per_bunco": 9})["code"] == "season_closed"
    assert (
        season.post("adjustments", player=season.rows()[1]["player"], points=9, reason="x")["code"]
        == "season_closed"
    )


def test_a_later_correction_is_flagged_and_changes_no_champion_until_the_admin_says(
    cast, season, mailoutbox
):
    season.post("close")
    assert correct(cast, season, "Bo", wins=6, losses=0) is True
    assert season.table().startswith("1 Ana 5, 2 Bo 4")
    assert "The champion would change" in cast.manager.sees(season.page)
    assert sorted(each.to[0] for each in mailoutbox) == ["manager@example.com", "owner@example.com"]
    assert season.post("let-stand")["flagged"] is False
    assert correct(cast, season, "Bo", wins=4, losses=2) is False
    assert correct(cast, season, "Cy", wins=7) is True
    assert hall(cast, season)[0][0] == ("The cup", "Ana")
    season.post("reopen")
    season.post("close")
    assert hall(cast, season)[0][0] == ("The cup", "Cy")


def test_letting_it_stand_waves_through_nothing_newer_than_she_saw(cast, season):
    season.post("close")
    correct(cast, season, "Eve", wins=0)
    seen = cast.manager.browser.get(season.page).context["preview"].digest
    correct(cast, season, "Bo", wins=6)
    assert "another correction" in cast.manager.sends(season.page, let_stand=seen)


def test_a_night_after_an_early_close_is_no_correction(cast, season):
    season.post("close")
    cast.night().play_round().finish()
    assert season.admin.get(season.path).json()["flagged"] is False
    assert season.league.seasons.count() == 2
    assert season.post("reopen")["ends_on"] == "2027-12-31"
    assert "Ana Reyes" in season.table()


def test_a_form_that_was_left_open_warns_before_it_undoes_a_change(cast, season):
    seen = cast.manager.browser.get(f"{season.page}edit/").context["form"]["seen"].value()
    season.patch(scheme={"per_night": 3})
    fields = {"name": "New", "starts_on": "2026-01-01", "ends_on": "2027-12-31", "per_win": 1}
    assert "3 for turning up" in cast.manager.sends(f"{season.page}edit/", fields, seen=seen)
    assert season.admin.get(season.path).json()["name"] == "2026"


def test_it_cannot_close_while_one_of_its_nights_is_in_play_or_with_nobody_ranked(cast, season):
    assert Season(cast, name="Empty", starts_on="2026-12-01").post("close")["code"] == "no_champion"
    cast.night()
    assert season.post("close")["code"] == "night_in_play"


def test_the_finals_invite_the_top_players_and_do_not_count_in_the_season(cast, season, mailoutbox):
    night = {"venue": "tap-room", "starts_at": (timezone.now() + timedelta(days=3)).isoformat()}
    for _ in range(2):
        finals = season.post("finals", top=3, **night)
    run_due()
    assert finals["invited"] == ["Ana", "Bo", "Cy", "DI"]
    assert sorted(each.to[0] for each in mailoutbox) == [
        f"{each}@example.com" for each in ("ana", "bo", "cy")
    ]
    event, before = Event.objects.get(pk=finals["event"]), season.table()
    assert cast.nobody.browser.get(event.get_absolute_url()).status_code == 404
    for each in event.invitations.exclude(email="")[:2]:
        cast.nobody.sends(each.get_absolute_url(), name=each.name, email=each.email)
    game = Game(start_night(event, Players.BOOKED))
    game.tap(1, f"bunco/{game.night.round.seats.get(entrant__name='Bo').number}")
    game.finish()
    season.post("close")
    assert (season.table(), season.league.seasons.count()) == (before, 1)
    assert "Won the finals: <strong>Bo" in cast.nobody.sees(season.league.get_absolute_url())


def test_an_outside_admin_can_hold_finals_only_at_a_public_night(cast, clock):
    season = Season(cast, *two_venue_league(cast))
    play(cast, "03-02", "Ana 5-1, Bo 4-2")
    hidden, public = cast.event(visibility="invitation"), cast.event()
    assert (
        season.post("finals", top=2, venue="tap-room", starts_at="2090-01-01T19:00Z")["code"]
        == "invalid"
    )
    assert season.post("finals", top=2, event=str(hidden.pk))["code"] == "invalid"
    assert season.post("finals", top=1, event=str(public.pk))["invited"] == ["Ana"]
