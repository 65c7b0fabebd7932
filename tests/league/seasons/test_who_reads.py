import re

import pytest

from bookings.clubs.membership import add_members, renew_link
from bookings.clubs.models import Kind
from bookings.reservations.models import Ticket
from bookings.rosters.roster import Listed
from core.venues.models import Venue
from league.leagues.administration import create_league, invite_venue
from league.seasons.models import Season as StoredSeason
from tests.cast import Person
from tests.league.scenes import YEAR, Season, agrees, play, signed_in, two_venue_league


def make_private(venue):
    Venue.objects.filter(pk=venue.pk).update(is_private=True)
    venue.refresh_from_db()


@pytest.fixture
def club(cast):
    season = Season(cast)
    play(cast, "01-05", "Ana Reyes 4-2, Bo 2-4")
    make_private(cast.venue)
    return season


def statuses(person, season):
    row, league = season.rows()[0]["player"], f"leagues/{season.league.pk}/"
    pages = [league, season.path, f"{season.path}embed/", f"{season.path}{row}/"]
    routes = [f"{league}hall-of-fame/", f"{league}seasons/"]
    routes += [
        season.path + each for each in ("", "standings/", f"standings/{row}/", "race/", "prizes/")
    ]
    on_pages = {person.browser.get(f"/{each}").status_code for each in pages}
    return on_pages, {person.get(each).status_code for each in routes}


def link_on(page):
    return re.search(r'href="(/seasons/[^"]+)"', page)[1]


def test_a_clubs_standings_are_a_404_to_outsiders_and_open_to_its_own(cast, club):
    for person in (cast.nobody, cast.outsider, signed_in("zed@example.com")):
        assert statuses(person, club) == ({404}, {404})
    for person in (cast.host, signed_in("bo@example.com")):
        assert statuses(person, club) == ({200}, {200})


def test_they_open_from_a_members_link_until_it_is_replaced(cast, club):
    (member,), phone = add_members(cast.venue, [Listed(1, "Mae", "")], Kind.REGULAR), Person()
    link = link_on(phone.sees(member.get_absolute_url()))
    assert member.key not in link
    assert "Ana R." in phone.sees(link)
    assert statuses(phone, club)[0] == {200}
    renew_link(member)
    assert (statuses(phone, club)[0], phone.browser.get(link).status_code) == ({404}, 404)


def test_they_open_from_a_ticket_before_and_after_its_night(cast, club):
    played, coming = Ticket.objects.first(), cast.event(booked=1).bookings.get()
    for path in (each.get_absolute_url() for each in (played, coming)):
        assert "Ana R." in Person().sees(link_on(cast.nobody.sees(path)))


def test_a_pass_opens_no_other_club(cast, club):
    other = play(cast, "01-06", "Cy 4-2, Di 2-4", cast.other_venue)
    make_private(cast.other_venue)
    ticket = Ticket.objects.filter(booking__event=other.event).first()
    query = link_on(cast.nobody.sees(ticket.get_absolute_url())).partition("?")[2]
    for each in (query, "pass=", "pass=x.y"):
        assert cast.nobody.browser.get(f"/{club.path}?{each}").status_code == 404


def test_a_public_league_stays_public_and_does_not_name_a_club_in_it(cast):
    season = Season(cast, *two_venue_league(cast))
    play(cast, "01-05", "Ana 4-2, Bo 2-4", cast.other_venue)
    make_private(cast.other_venue)
    assert statuses(cast.nobody, season) == ({200}, {200})
    assert "Elsewhere" not in cast.nobody.sees(f"/{season.path}{season.rows()[0]['player']}/")


def test_a_clubs_league_is_not_shown_by_a_bar_in_it(cast):
    season = Season(cast, *two_venue_league(cast))
    play(cast, "01-05", "Ana 4-2, Bo 2-4", cast.other_venue)
    make_private(cast.venue)
    assert season.id not in cast.nobody.sees("/v/elsewhere/")
    assert cast.nobody.get("venues/elsewhere/seasons/").json()["results"] == []


def test_a_club_is_asked_before_it_joins_a_public_league(cast):
    make_private(cast.other_venue)
    league = create_league(cast.venue, "City", by=cast.owner.user)
    invite_venue(league, cast.other_venue, by=cast.owner.user)
    asked, _done = agrees(cast.outsider, "/manage/v/elsewhere/leagues/", join=league.pk)
    assert ("which is public" in asked, league.venues().count()) == (True, 2)


@pytest.mark.parametrize(("answer", "status"), [("yes", 200), ("no", 404)])
def test_a_new_venue_is_asked_before_its_page_shows_rankings(cast, answer, status):
    assert "Publish your rankings?" in cast.manager.sees("/manage/v/tap-room/")
    play(cast, "01-05", "Ana Reyes 4-2, Bo 2-4")
    path = StoredSeason.objects.get().get_absolute_url()
    assert "Ana R." not in cast.nobody.sees("/v/tap-room/")
    assert "Ana R." in cast.nobody.sees(path)
    page = cast.manager.sends("/manage/v/tap-room/leagues/", publish=answer)
    assert "Publish your rankings?" not in page
    assert cast.nobody.browser.get(path).status_code == status
    assert ("Ana R." in cast.nobody.sees("/v/tap-room/")) == (answer == "yes")


def test_the_first_seasons_form_asks_and_the_api_does_not(cast):
    path = "/manage/v/tap-room/new-season/"
    assert "Who may see the standings?" in cast.manager.sees(path)
    cast.manager.sends(path, YEAR, per_win=1, publish="no")
    assert "Who may see the standings?" not in cast.manager.sees(path)
    assert cast.nobody.get(Season(cast).path).status_code == 404
    made = cast.outsider.post("venues/elsewhere/seasons/", YEAR).json()
    assert made["id"] in cast.nobody.sees("/v/elsewhere/")


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_the_form_that_opens_a_venue_asks(cast, answer):
    assert "Who may see your season’s rankings?" in cast.owner.sees("/manage/new/")
    fields = {"name": "New", "time_zone": "UTC", "currency": "USD", "locale": "en-US"}
    cast.owner.sends("/manage/new/", fields, accent="plum", publish=answer)
    play(cast, "01-05", "Ana Reyes 4-2, Bo 2-4", Venue.objects.get(slug="new"))
    assert ("Ana R." in cast.nobody.sees("/v/new/")) == (answer == "yes")
    assert "Publish your rankings?" not in cast.owner.sees("/manage/v/new/")
