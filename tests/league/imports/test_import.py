import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from bookings.events.models import Event
from core.outbox.runner import run_due
from games.prizes.models import Award
from league.history.erasing import erase
from league.leagues.administration import house_league
from tests.league.scenes import Season, play, signed_in, two_venue_league

pytestmark = pytest.mark.usefixtures("clock")
SHEET = "Name,1/4/26,2/1/26\nAna,4-2,5-1\nBo,2-4,1-5"


def upload(season, text=SHEET, venue="tap-room"):
    fields = {"file": SimpleUploadedFile("a.csv", text.encode()), "venue": venue}
    return season.admin.browser.post(f"/manage/league/{season.league.pk}/import/", fields)[
        "Location"
    ]


def take(season, text=SHEET, **fields):
    return season.admin.sends(f"{upload(season, text)}?order=month_first", fields)


def test_nothing_is_imported_until_the_date_is_settled(cast):
    season = Season(cast)
    link = upload(season)
    page = cast.manager.sends(link)
    assert all(
        each in page for each in ("What does “1/4/26” mean?", "January 4, 2026", "April 1, 2026")
    )
    assert not Event.objects.exists()
    assert "2 nights are imported" in cast.manager.sends(f"{link}?order=day_first")
    assert "has been imported" in cast.manager.sends(f"{link}?order=day_first")
    assert season.table() == "1 Ana 9, 2 Bo 3"
    assert sorted(f"{each.local_start:%m-%d}" for each in Event.objects.all()) == ["01-02", "04-01"]


def test_importing_again_replaces_and_a_night_played_here_is_left_alone(cast):
    season = Season(cast)
    take(season)
    play(cast, "03-01", "Cy 6-0, Di 0-6")
    take(season, "Name,1/4/26,3/1/26\nAna,6-0,6-0\nBo,0-6,0-6")
    assert season.table() == "1 Ana 11, 2 Cy 6, 3 Bo 1, 4 Di 0"


def test_another_league_cannot_replace_a_venues_own_import_and_a_name_can_be_left_out(cast):
    house, city = Season(cast), Season(cast, *two_venue_league(cast))
    take(house)
    take(city, "Name,1/4/26,3/1/26\nZed,6-0,6-0\nNotes,1-1,1-1", out=1)
    assert house.table() == "1 Ana 9, 2 Zed 6, 3 Bo 3"


def test_a_page_of_cards_that_was_left_open_undoes_nobodys_correction(cast):
    season = Season(cast)
    take(season, "Name,2026-01-04\nAna,4-2\nBo,2-4")
    night = Event.objects.get().night
    ana, bo = (f"wins-{each.pk}" for each in night.entrants.order_by("name"))
    shown = {ana: 4, bo: 2, f"initial-{ana}": 4, f"initial-{bo}": 2}
    for change in ({ana: 5}, {bo: 1}):
        cast.manager.sends(f"/manage/e/{night.pk}/night/cards/", shown, **change)
    assert season.table() == "1 Ana 5, 2 Bo 1"


def test_names_join_known_players_unless_unticked_and_reach_their_history(cast, mailoutbox):
    season = Season(cast)
    play(cast, "03-01", "Ana 3-3, Bo 3-3")
    awards = Award.objects.count()
    take(season, guessed=[0, 1], same=[0])
    assert season.table() == "1 Ana 12, 2 Bo 3, 2 Bo 3"
    assert signed_in("ana@example.com").get("me/").json()["nights"] == 3
    assert (mailoutbox, Award.objects.count()) == ([], awards)
    assert "imported" not in cast.nobody.sees("/v/tap-room/calendar.ics")


def test_it_opens_seasons_for_its_years_and_can_be_taken_back(cast, clock):
    league, admin = two_venue_league(cast)
    season = Season(cast, league, admin)
    admin.sends(upload(season, "Name,2025-11-04,2026-01-06\nAna,4-2,5-1", "elsewhere"))
    run_due()
    assert [(each.name, each.standings.get().points) for each in league.seasons.all()] == [
        ("2026", 5),
        ("2025 season", 4),
    ]
    admin.sends(f"/manage/league/{league.pk}/import/", take_back=league.batches.get().pk)
    run_due()
    clock.shift(120)
    assert (season.table(), Event.objects.count(), cast.other_venue.players.count()) == ("", 0, 0)


def test_a_clubs_own_points_can_be_counted_and_corrected(cast):
    season = Season(cast)
    take(season, 'Date,Name,Points\n2026-01-04,Ana,"1,250"\n2026-01-04,Bo,900')
    assert "count card points" in season.post("preview")["warnings"][0]
    season.patch(scheme={"per_win": 0, "per_card_point": 1, "placing": [5]})
    assert season.table() == "1 Ana 1255, 2 Bo 900"
    night = Event.objects.get().night
    bo = night.entrants.get(name="Bo").pk
    cast.manager.sends(
        f"/manage/e/{night.pk}/night/cards/", {f"wins-{bo}": 0, f"points-{bo}": 1900}
    )
    assert season.table() == "1 Bo 1905, 2 Ana 1250"


def test_the_api_names_what_the_sheet_does_not_say(cast):
    path = f"/api/v1/leagues/{house_league(cast.venue).pk}/imports/"

    def send(text=SHEET, **fields):
        return cast.manager._api.post(
            path, {"file": SimpleUploadedFile("a", text.encode()), **fields}
        )

    assert list(send().json()["errors"]) == ["order"]
    assert "Looked for a column of names" in send("a,b\n1,2").json()["detail"]
    assert "10,000 rows" in send("Name,Wins\n" + "Ana,1\n" * 10_001).json()["detail"]
    assert send(order="month_first", preview=True).json()["nights"][0] == {
        "day": "2026-01-04",
        "players": 2,
        "outcome": "new",
    }
    assert not Event.objects.exists()
    cast.manager.api("DELETE", f"imports/{send(order='month_first').json()['id']}/")
    assert not Event.objects.exists()


def test_a_figure_far_beyond_the_others_is_queried(cast):
    season = Season(cast)
    page = season.admin.sees(upload(season, "Name,2026-01-04\nAna,91-2\nBo,9-9\nCy,7-11\nDi,18-0"))
    assert "Ana, Jan 4, 2026: 91, where others have about 9" in page
    assert page.count("where others have") == 1


def test_a_name_from_another_venue_is_offered_as_her(cast, clock):
    season = Season(cast, *two_venue_league(cast))
    play(cast, "03-01", "Ana 3-3, Bo 3-3, Katherine Holt 3-3", cast.other_venue)
    play(cast, "01-04", "Cy 3-3, Di 3-3", cast.other_venue)
    before, sheet = season.table(), "Name,1/4/26\nAna,4-2\nBo,2-4\nCy,1-5\nKathy Holt,1-5"
    page = " ".join(season.admin.sees(f"{upload(season, sheet)}?order=month_first").split())
    assert re.findall(r"The same (\w+) who plays at Elsewhere", page) == ["Ana", "Bo"]
    assert "much like “Katherine Holt”" in page
    for _time in range(2):
        take(season, sheet, guessed=[1])
        table = season.table()
        assert (table.count("Ana"), table.count("Bo"), table.count("Cy")) == (1, 2, 2)
        assert table.startswith("1 Ana 7")
    for batch in season.league.batches.order_by("-at"):
        season.admin.api("DELETE", f"imports/{batch.pk}/")
    run_due()
    clock.shift(120)
    assert (season.table(), cast.venue.players.count(), season.league.merges.count()) == (
        before,
        0,
        0,
    )


def test_a_question_about_the_columns_comes_before_anything_is_imported(cast):
    season, sheet = Season(cast), "Date,Name,Won,Wins\n2026-01-04,Ana,25,4\n2026-01-04,Ana,0,2"
    assert "Which is right?" in season.admin.sends(upload(season, sheet))

    def send(**fields):
        body = {"file": SimpleUploadedFile("a", sheet.encode()), **fields}
        return season.admin._api.post(f"/api/v1/leagues/{season.league.pk}/imports/", body).json()

    assert "C=none D=wins" in send()["errors"]["column"][0]
    assert list(send(column=["C=none", "D=wins"])["errors"]) == ["several"]
    assert not Event.objects.exists()
    assert send(column=["C=none", "D=wins"], several="add")["people"] == [
        {"name": "Ana", "known_at": None, "looks_like": ""}
    ]
    assert season.table() == "1 Ana 6"


WITH_ADDRESSES = "Name,Email,1/4/26,2/1/26\nAna,ana@example.com,4-2,5-1\nBo,,2-4,1-5"


def season_that_ana_left(cast):
    season = Season(cast)
    take(season, WITH_ADDRESSES)
    erase(signed_in("ana@example.com").user)
    return season


def test_a_newer_sheet_does_not_bring_back_an_erased_name(cast):
    season = season_that_ana_left(cast)
    newer = "Name,Email,1/4/26,2/1/26,3/1/26\nCy,,1-5,,3-3\nAna,ana@example.com,4-2,6-0,3-3"
    newer += "\nBo,,4-2,1-5,"
    assert "Ana has the results of someone who erased" in cast.manager.sees(
        f"{upload(season, newer)}?order=month_first"
    )
    for _time in range(2):
        take(season, newer)
        assert season.table() == "1 Former player 13, 2 Bo 5, 3 Cy 4"
    assert not cast.venue.players.filter(name="Ana").exists()


def test_someone_else_with_an_erased_players_figures_can_be_unticked(cast):
    season = season_that_ana_left(cast)
    take(season, "Name,1/4/26,2/1/26\nCy,4-2,5-1\nBo,2-4,1-5", guessed=[0, 1], same=[1])
    assert season.table() == "1 Cy 9, 2 Bo 3"
