"""Test a league's front page, a player's badges, and the pictures that she shares."""

import pytest

from bookings.reservations.models import Ticket
from league.leagues.models import League
from tests.league.scenes import Season, play, signed_in, two_venue_league

pytestmark = pytest.mark.usefixtures("clock")


def test_a_leagues_page_has_its_standings_nights_winners_and_contest(cast):
    season = Season(cast, *two_venue_league(cast))
    League.objects.update(is_public=True)
    play(cast, "03-01", "Ana 5-1, Bo 1-5")
    play(cast, "03-02", "Cy 4-2 1, Di 3-3", cast.other_venue)
    coming, hidden = cast.event(venue=cast.other_venue), cast.event(visibility="unlisted")
    page = signed_in("bo@example.com").browser.get(f"/leagues/{season.league.pk}/")
    assert [tuple(each) for each in page.context["contest"]] == [
        ("Elsewhere", 7, 2),
        ("The Tap Room", 6, 2),
    ]
    assert (str(coming.pk) in page.text, str(hidden.pk) in page.text) == (True, False)
    assert page.context["latest"].venue == cast.other_venue
    assert "Bo" in page.text.partition('class="is-hers"')[2].partition("</tr>")[0]


def test_a_player_counts_for_the_venue_where_she_has_played_most(cast):
    season = Season(cast, *two_venue_league(cast))
    League.objects.update(is_public=True)
    play(cast, "03-01", "Ana 5-1, Bo 1-5")
    for day in ("03-02", "03-03"):
        play(cast, day, "Ana 4-2, Di 3-3", cast.other_venue)
    page = cast.nobody.browser.get(f"/leagues/{season.league.pk}/")
    assert page.context["contest"] == [("Elsewhere", 19, 2), ("The Tap Room", 1, 1)]


def test_her_ticket_leads_to_her_own_row(cast):
    season = Season(cast)
    League.objects.update(is_public=True)
    play(cast, "03-01", "Ana 5-1, Bo 1-5")
    ticket = Ticket.objects.get(player__name="Bo")
    link = f"/seasons/{season.id}/?me={ticket.player_id}"
    assert link in cast.nobody.sees(ticket.get_absolute_url())
    assert [cast.nobody.sees(each).count("is-hers") for each in (link, link[:-3])] == [1, 0]


def test_her_history_leads_with_badges_and_pictures_that_only_she_can_fetch(cast):
    season = Season(cast)
    nights = [play(cast, f"03-0{day}", "Ana 5-1 3, Bo 1-5") for day in range(1, 6)]
    ana, stranger = signed_in("ana@example.com"), signed_in("zed@example.com")
    titles = {each.title for each in ana.browser.get("/me/").context["badges"]}
    assert titles >= {"5 nights", "10 buncos", "Three buncos in a night", "Top of the room"}
    assert not titles & {"Season champion", "50 wins"}
    for path in (f"/me/night/{nights[-1].pk}/card.jpg", f"/me/season/{season.id}/card.jpg"):
        assert path in ana.sees("/me/")
        assert ana.browser.get(path)["Content-Type"] == "image/jpeg"
        assert stranger.browser.get(path).status_code == 404
