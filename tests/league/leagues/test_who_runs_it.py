from importlib import import_module

import pytest
from django.apps import apps

from core.audit.models import LogEntry
from core.venues.models import Role
from league.leagues.administration import add_admin, create_league, house_league, invite_venue, join
from league.leagues.models import StaffAdmin
from tests.league.scenes import Season, agrees, play, player, two_venue_league


@pytest.fixture
def season(cast):
    league = create_league(cast.venue, "City", by=cast.manager.user)
    season = Season(cast, league, cast.manager)
    season.night = play(cast, "01-05", "Ana 4-2, Bo 2-4")
    return season


def corrects(person, night):
    path = f"events/{night.pk}/night/cards/{player(night.venue, 'Bo').pk}/"
    return person.api("PATCH", path, {"wins": 6}).status_code


def dismiss(cast, venue=None):
    (venue or cast.venue).staff.filter(user=cast.manager.user).delete()


def test_a_removed_manager_loses_the_league_that_she_started(cast, season):
    dismiss(cast)
    assert corrects(cast.manager, season.night) == 404
    assert cast.manager.browser.get(season.page).status_code == 404
    assert cast.manager.get("leagues/").json()["results"] == []
    assert cast.owner.get(f"leagues/{season.league.pk}/").json()["admins"] == []


def test_so_does_one_who_is_now_a_host_or_who_made_herself_a_house_admin(cast, season):
    add_admin(house := house_league(cast.venue), cast.manager.user.email, by=cast.manager.user)
    cast.venue.staff.filter(user=cast.manager.user).update(role=Role.HOST)
    seen = [cast.manager.get(f"leagues/{each.pk}/").status_code for each in (season.league, house)]
    assert seen == [404, 403]


def test_the_owner_runs_it_and_can_remove_its_admin_or_have_her_back(cast, season):
    settings = f"/manage/league/{season.league.pk}/settings/"
    assert settings.removesuffix("settings/") in cast.owner.sees("/manage/v/tap-room/leagues/")
    cast.owner.sends(settings, remove=cast.manager.user.pk)
    assert cast.manager.browser.get(settings).status_code == 404
    dismiss(cast)
    cast.owner.sends(settings, add="", email=cast.manager.user.email)
    assert corrects(cast.manager, season.night) == 200


def test_an_admin_removed_from_another_venue_loses_only_that_venues_results(cast, season):
    cast.other_venue.staff.create(user=cast.manager.user, role=Role.MANAGER)
    invite_venue(season.league, cast.other_venue, by=cast.manager.user)
    away = play(cast, "01-06", "Ana 4-2, Bo 2-4", cast.other_venue)
    dismiss(cast, cast.other_venue)
    assert (corrects(cast.manager, away), corrects(cast.manager, season.night)) == (404, 200)


def test_leaving_does_not_give_the_league_back_to_her_or_to_nobody(cast, season):
    dismiss(cast)
    cast.owner.api("DELETE", f"venues/tap-room/leagues/{season.league.pk}/")
    assert list(season.league.admins.all()) == [cast.owner.user]


def test_a_manager_removed_before_the_upgrade_loses_it_too(cast, season):
    StaffAdmin.objects.all().delete()
    dismiss(cast)
    assert corrects(cast.manager, season.night) == 200
    import_module("league.leagues.migrations.0004_staff_admins").fill_in(apps, None)
    assert corrects(cast.manager, season.night) == 404


@pytest.mark.parametrize("side", ["venue", "admin"])
def test_leaving_shows_what_is_lost_first(cast, side):
    season = Season(cast, *two_venue_league(cast))
    play(cast, "01-05", "Ana 4-2, Bo 2-4", cast.other_venue)
    person, path, fields = {
        "venue": (cast.outsider, "/manage/v/elsewhere/leagues/", {"leave": season.league.pk}),
        "admin": (
            season.admin,
            f"/manage/league/{season.league.pk}/settings/",
            {"drop": cast.other_venue.pk},
        ),
    }[side]
    person.sends(path, fields)
    assert season.table() == "1 Ana 4, 2 Bo 2"
    for page in agrees(person, path, **fields):
        assert "1 night stops counting in the league. 2 players lose" in page
    assert season.table() == ""
    assert "Took Elsewhere out" in LogEntry.objects.filter(venue=cast.other_venue).latest("pk").text


def test_an_old_decline_button_does_not_leave_a_league_that_was_joined_since(cast, season):
    invite_venue(season.league, cast.other_venue, by=cast.manager.user)
    join(season.league, cast.other_venue, by=cast.outsider.user)
    cast.outsider.sends("/manage/v/elsewhere/leagues/", leave=season.league.pk)
    assert season.league.venues().count() == 2


def test_an_old_page_does_not_rename_it_back(cast, season):
    path = f"/manage/league/{season.league.pk}/settings/"
    shown = cast.manager.browser.get(path).context["naming"]["shown"].value()
    cast.owner.api("PATCH", f"leagues/{season.league.pk}/", {"name": "County"})
    cast.manager.sends(path, rename="", name="City", shown=shown)
    assert "Nothing was saved" in cast.manager.sends(path, rename="", name="Town", shown=shown)
    assert cast.owner.get(f"leagues/{season.league.pk}/").json()["name"] == "County"
