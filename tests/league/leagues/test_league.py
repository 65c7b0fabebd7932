from core.outbox.runner import run_due
from league.leagues.models import League
from tests.league.scenes import Season, play, signed_in, two_venue_league


def test_a_venues_nights_count_only_while_it_agrees(cast):
    league = League.objects.get(
        pk=cast.owner.post("venues/tap-room/leagues/", {"name": "City"}).json()["id"]
    )
    season, theirs = Season(cast, league, cast.owner), f"venues/elsewhere/leagues/{league.pk}/"
    play(cast, "01-05", "Ana 4-2, Bo 2-4")
    play(cast, "01-06", "Cy 5-1, Di 1-5", cast.other_venue)
    assert cast.outsider.api("PUT", theirs).json()["code"] == "not_invited"
    cast.owner.sends(
        f"/manage/league/{league.pk}/settings/", invite="", venue="https://x.test/v/elsewhere/"
    )
    assert season.table() == "1 Ana 4, 2 Bo 2"
    assert "City invites you to join" in cast.outsider.sees("/manage/v/elsewhere/")
    cast.outsider.sends("/manage/v/elsewhere/leagues/", join=league.pk)
    assert season.table() == "1 Cy 5, 2 Ana 4, 3 Bo 2, 4 Di 1"
    cast.outsider.api("DELETE", theirs)
    assert season.table() == "1 Ana 4, 2 Bo 2"


def test_one_person_at_two_venues_is_one_row(cast):
    season = Season(cast, *two_venue_league(cast))
    play(cast, "01-05", "Ana Reyes 4-2, BO 2-4")
    play(cast, "01-06", "Ana Reyes 5-1, BO 1-5", cast.other_venue)
    assert season.table() == "1 Ana Reyes 9, 2 BO 2, 3 BO 1"
    keep, other = (each["player"] for each in season.rows()[1:])
    season.admin.post(f"leagues/{season.league.pk}/merges/", {"keep": keep, "other": other})
    assert season.table() == "1 Ana Reyes 9, 2 BO 3"


def test_staff_see_in_full_only_their_own_venues_names(cast):
    season = Season(cast, *two_venue_league(cast))
    play(cast, "01-05", "Ana Reyes 4-2, Bo Lund 2-4")
    play(cast, "01-06", "Cy Moss 5-1, Di Park 1-5", cast.other_venue)
    assert [each["name"] for each in season.rows(cast.host)] == [
        "Cy M.",
        "Ana Reyes",
        "Bo Lund",
        "Di P.",
    ]
    assert "Reyes" not in cast.owner.sees(f"/seasons/{season.id}/embed/")


def test_an_admin_corrects_a_counted_night_and_it_goes_on_record(cast, clock):
    league, admin = two_venue_league(cast)
    game = cast.night(players=4, venue=cast.other_venue).play_round()
    table, round_ = f"{game.path}rounds/1/tables/1/", game.night.round
    record = f"/manage/e/{game.id}/night/record/"
    season = Season(cast, league, admin, ends_on="2027-12-31")
    assert admin.get(table).status_code == 404  # It is still in play.
    game.finish()
    winners = {each["name"] for each in season.rows() if each["wins"]}
    assert "Corrections" in admin.sees(f"/manage/e/{game.id}/night/")
    assert "Table 1 is saved" in admin.sends(f"/manage/round/{round_.pk}/table/1/", winner=2)
    assert winners.isdisjoint(each["name"] for each in season.rows() if each["wins"])
    assert admin.api("PUT", table, {"winner": 1, "score": [21, 3]}).json()["score"] == [21, 3]
    changes = admin.get(f"leagues/{league.pk}/record/").json()["results"]
    assert [(each["by"], "Round 1, table 1" in each["text"]) for each in changes[:3]] == [
        ("admin@example.com", True),
        ("admin@example.com", True),
        ("admin@example.com", False),
    ]
    season.patch(ends_on="2026-12-31")
    assert admin.browser.get(record).status_code == 404


def test_an_admin_sees_no_booking_and_no_address(cast, clock):
    league, admin = two_venue_league(cast)
    season = Season(cast, league, admin, ends_on="2027-12-31")
    game = cast.night(players=4).play_round().finish()
    paper = play(cast, "01-05", "Ana Reyes 4-2, Bo Okafor 2-4", cast.other_venue)
    cast.event(booked=6)
    closed = [
        f"/manage/e/{game.id}/{each}"
        for each in ("", "bookings/", "guests.csv", "night/players/", "paper/cards/")
    ]
    assert {admin.browser.get(each).status_code for each in [*closed, "/manage/v/tap-room/"]} == {
        404
    }
    assert admin.get(f"events/{game.id}/bookings/").status_code == 404
    pages = [
        f"/manage/league/{league.pk}/{each}"
        for each in ("", "players/", "nights/", "record/", "new-season/")
    ]
    pages += [
        season.page,
        f"/manage/e/{game.id}/night/record/",
        f"/manage/e/{paper.pk}/night/cards/",
    ]
    for page in pages:
        response = admin.browser.get(page)
        assert response.status_code == 200, page
        assert not any(each in response.text for each in ("reyes@", "/ticket/", "Flo Nakamura")), (
            page
        )


def test_a_new_admin_is_told_and_the_last_one_stays(cast, mailoutbox):
    league = cast.owner.post("venues/tap-room/leagues/", {"name": "City"}).json()
    path = f"leagues/{league['id']}/admins/"
    assert cast.owner.api("DELETE", f"{path}{cast.owner.user.pk}/").json()["code"] == "last_admin"
    for _ in range(2):
        cast.owner.post(path, {"email": "New@example.com"})
    run_due()
    assert [each.to for each in mailoutbox] == [["new@example.com"]]
    assert "City" in signed_in("new@example.com").sees("/signed-in/")
    assert cast.manager.get(f"leagues/{league['id']}/").status_code == 404
