from datetime import UTC, datetime

import pytest

from bookings.reservations.walk_ins import returning_players
from core.outbox.runner import run_due
from tests.league.scenes import Season, play, player, two_venue_league


def merge(cast, season, keep, other):
    pair = {"keep": player(cast.venue, keep).pk, "other": player(cast.venue, other).pk}
    return season.admin.post(f"leagues/{season.league.pk}/merges/", pair).json()


def suggested(season):
    found = season.admin.get(f"leagues/{season.league.pk}/duplicates/").json()["results"]
    return [(each["keep"]["name"], each["other"]["name"]) for each in found]


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Maria Garcia", "MARÍA GARCÍA", True),
        ("Maria Garcia", "GARCIA MARIA", True),
        ("Maria Garcia", "MARIA G.", True),
        ("Maria Garcia", "MARIA", True),
        ("Katherine Lund", "KATHERYNE LUND", True),
        ("Christine Lund", "CHRIS LUND", True),
        ("Maria Garcia", "MARIA LOPEZ", False),
        ("Maria Garcia", "ELENA GARCIA", False),
    ],
)
def test_likely_duplicates_are_suggested_and_nothing_merges_by_itself(cast, one, other, alike):
    season = Season(cast)
    play(cast, "01-05", f"{one} 4-2, Bo 2-4")
    play(cast, "01-12", f"{other} 4-2, Bo 2-4")
    assert suggested(season) == [(one, other)] * alike
    assert len(season.rows()) == 3


def test_a_pair_is_not_suggested_once_they_have_met_or_an_admin_says_no(cast):
    season = Season(cast)
    play(cast, "01-05", "Ann Lee 4-2, ANN LEE 2-4, Sue Park 1-5")
    play(cast, "01-12", "Ann Lee 4-2, SUE 2-4")
    assert suggested(season) == [("Sue Park", "SUE")]
    pair = {"keep": player(cast.venue, "SUE").pk, "other": player(cast.venue, "Sue Park").pk}
    cast.manager.sends(f"/manage/league/{season.league.pk}/players/", pair, apart="")
    assert suggested(season) == []


def test_two_who_played_on_the_same_night_are_refused_through_other_merges_too(cast):
    season = Season(cast)
    play(cast, "01-05", "Ana 4-2, Bo 2-4")
    play(cast, "01-12", "ANNA 4-2, Cy 2-4")
    assert "January 5, 2026" in merge(cast, season, "Ana", "Bo")["detail"]
    merge(cast, season, "Ana", "ANNA")
    assert merge(cast, season, "Cy", "Ana")["code"] == "played_together"
    assert merge(cast, season, "ANNA", "Ana")["code"] == "same_player"


def test_a_venues_merge_holds_in_its_other_leagues_and_at_its_door_until_undone(cast):
    house, city = Season(cast), Season(cast, *two_venue_league(cast))
    play(cast, "01-05", "Ana 4-2, Bo 2-4")
    play(cast, "01-12", "ANNA 3-3, Bo 3-3")
    door, link = (
        f"/manage/e/{cast.event().pk}/walk-in/?name=an",
        f"/seasons/{house.id}/{player(cast.venue, 'ANNA').pk}/",
    )
    made = merge(cast, house, "Ana", "ANNA")
    assert house.table() == city.table() == "1 Ana 7, 2 Bo 5"
    assert ("ANNA" in cast.host.sees(door), "<h1>Ana</h1>" in cast.nobody.sees(link)) == (
        False,
        True,
    )
    cast.manager.api("DELETE", f"merges/{made['id']}/")
    assert house.table() == city.table() == "1 Bo 5, 2 Ana 4, 3 ANNA 3"
    assert "ANNA" in cast.host.sees(door)


def test_a_leagues_link_leaves_the_venues_own_table_alone(cast):
    house, city = Season(cast), Season(cast, *two_venue_league(cast))
    play(cast, "01-05", "Ana 4-2, Bo 2-4")
    play(cast, "01-12", "ANNA 3-3, Bo 3-3")
    merge(cast, city, "Ana", "ANNA")
    assert (len(city.rows()), len(house.rows())) == (2, 3)


def test_a_merged_pair_who_later_take_two_seats_count_the_better_card(cast):
    season = Season(cast)
    play(cast, "01-05", "Ana 4-2, Bo 2-4")
    play(cast, "01-12", "ANNA 3-3, Bo 3-3")
    merge(cast, season, "Ana", "ANNA")
    play(cast, "01-19", "ANNA 5-1, Ana 1-5")
    assert season.table() == "1 Ana 12, 2 Bo 5"


def test_a_pair_is_found_among_many_who_share_a_last_name(cast):
    season = Season(cast)
    others = [f"K{one}{two}x Smith 3-3" for one in "bcdfghjlm" for two in "aeiouyzw"]
    play(cast, "01-05", ", ".join(["Elizabeth Smith 4-2", *others]))
    play(cast, "01-12", "Liz Smith 4-2, Bo 2-4")
    assert suggested(season) == [("Elizabeth Smith", "Liz Smith")]


def test_a_merged_name_that_staff_type_is_still_that_person(cast):
    season = Season(cast)
    play(cast, "01-05", "Katherine Holt 4-2, Bo 2-4")
    play(cast, "01-12", "KATHY LUND 4-2, Bo 2-4")
    merge(cast, season, "Katherine Holt", "KATHY LUND")
    kathy, event = (
        player(cast.venue, "KATHY LUND"),
        cast.event(starts_at=datetime(2026, 1, 19, 20, tzinfo=UTC)),
    )
    assert [returning_players(event, each) for each in ("kathy lund", "lund")] == [[kathy], []]
    url = f"/manage/e/{event.pk}/paper/cards/"
    assert "KATHY LUND" not in cast.host.sees(url)
    cards = {"name-new0": "Kathy Lund", "wins-new0": 4, "losses-new0": 2}
    cards |= {"name-new1": "Bo", "wins-new1": 2, "losses-new1": 4}
    cast.host.sends(url, cards, anyway="")
    run_due()
    assert kathy.entrances.count() == 2
    assert len(season.rows()) == 2


def test_play_now_knows_a_merged_name_once(cast):
    season = Season(cast)
    play(cast, "01-05", "Cy Lind 4-2, Bo 2-4")
    play(cast, "01-12", "CY LUND 4-2, Bo 2-4")
    merge(cast, season, "Cy Lind", "CY LUND")
    names = ["Cy Lund", "Cy Lund", "Di", "Eve"]
    event = cast.manager.post(
        f"venues/{cast.venue.slug}/games/", {"regulars": [], "players": names}
    ).json()["event"]
    assert player(cast.venue, "CY LUND").entrances.filter(night=event).count() == 1
    assert cast.venue.players.filter(name_key="cy lund").count() == 2


def test_the_door_tells_a_returning_player_by_the_dates_of_her_nights(cast):
    play(cast, "01-05", "Cy Lind 4-2, Bo 2-4")
    play(cast, "01-12", "Cy Lind 4-2, Bo 2-4").event.bookings.all().delete()  # As if imported.
    door = cast.host.sees(f"/manage/e/{cast.event().pk}/?name=cy")
    assert "Came 2 times, last on Jan 12, 2026" in door
