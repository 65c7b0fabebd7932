"""Test that two players with one name, such as unnamed guests, are told apart in a season."""

import pytest

from core.players.models import Player
from league.seasons.models import Season as SeasonRow
from tests.league.scenes import Season, agrees, key_cards, player

FIRST, SECOND = "Guest of Ana Reyes", "Guest of Ana Reyes (2)"


@pytest.fixture
def guests(cast):
    return [Player.objects.create(venue=cast.venue, name=FIRST) for _each in range(2)]


@pytest.fixture
def season(cast, clock, guests):
    season = Season(cast, ends_on="2027-12-31")
    key_cards(cast, cast.event(), {guests[0]: 5, guests[1]: 5, player(cast.venue, "Bo"): 1})
    return season


def test_staff_see_a_number_on_the_second_row_and_the_api_has_plain_names(cast, season):
    assert SECOND in cast.manager.sees(SeasonRow.objects.get().get_absolute_url())
    assert season.table() == f"1 {FIRST} 5, 1 {FIRST} 5, 3 Bo 1"


def test_the_admins_page_says_which_one_is_adjusted(cast, season, guests):
    season.post("adjustments", player=str(guests[1].pk), points=2, reason="Hosted")
    assert season.table() == f"1 {FIRST} 7, 2 {FIRST} 5, 3 Bo 1"
    page = cast.manager.sees(season.page)
    for words in (f"{SECOND}: +2", f"{SECOND} · 7 points", f"{FIRST} · 5 points"):
        assert words in page


def test_the_admins_page_names_both_leaders_and_offers_to_close(cast, season):
    page = " ".join(cast.manager.sees(season.page).split())
    for words in (f"{FIRST}, {SECOND}", "First place is tied", "Close the season"):
        assert words in page


def test_each_gets_one_invitation_to_the_finals_however_often_it_is_asked(cast, season):
    finals = cast.event()
    for _each in range(2):
        asked, _done = agrees(cast.manager, season.page, finals="", top=2, night=finals.pk)
        assert "Invite 2 players" in asked
        assert sorted(finals.invitations.values_list("name", flat=True)) == [FIRST, SECOND]
