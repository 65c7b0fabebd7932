"""Test starting a quick game from its form and from the API."""

import re
from random import Random

import pytest
from django.core import mail

from bookings.events.models import Event
from core.venues.models import Venue
from games.lobby.models import Lobby
from games.nights.house import House
from games.quick.models import QuickGame
from games.quick.pasted_lists import names_in
from tests.cast import Person
from tests.games.lobby.guests import Guest, press
from tests.games.pages import Page
from tests.games.quick.hostess import FRIENDS, Hostess, names_at

pytestmark = pytest.mark.django_db


def test_the_home_page_leads_to_a_form_whose_last_button_starts():
    assert 'href="/play/"' in Person().sees("/")
    page = Person().sees("/play/")
    assert re.search(r'<textarea name="players"', page)
    assert "Start the game" in page.split("<button")[-1]


def test_four_names_lead_to_the_pad_and_eight_to_the_console():
    four, eight = Hostess().starts(FRIENDS[:4]), Hostess().starts()
    assert four.landed["Location"] == four.game.table(1).get_absolute_url()
    assert eight.landed["Location"] == eight.console
    links = re.findall(r'<a [^>]*href="([^"]*)"[^>]*>(.*?)</a>', eight.sees(eight.console), re.S)
    first = next(href for href, name in links if "score" in name.lower())
    assert first == eight.game.table(1).get_absolute_url()
    assert names_at(eight.game) == FRIENDS


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Ana\r\n\r\n  Bo  Chen \n", ["Ana", "Bo Chen"]),
        ("1. Ana\n2) Bo\n- Cy\n• Di", ["Ana", "Bo", "Cy", "Di"]),
        ("Ana, Sam Ortiz, Jr.; Cy", ["Ana", "Sam Ortiz, Jr.", "Cy"]),
        ("Ruiz, Ana\nChen, Bo", ["Ruiz, Ana", "Chen, Bo"]),
        ("Ruiz, Ana\nChen, Bo\nDe Luca, Cy", ["Ana Ruiz", "Bo Chen", "Cy De Luca"]),
        ("Ana, Bo, Cy and Di", ["Ana", "Bo", "Cy", "Di"]),
        ("Coming: Ana, Bo, and Cy", ["Ana", "Bo", "Cy"]),
        ("Ana, Bo, Cy,\nDi, Eve", ["Ana", "Bo", "Cy", "Di", "Eve"]),
        ("Ana,\nBo,\nCy,", ["Ana", "Bo", "Cy"]),
        ("Hal & Ivy\nSandy Anderson", ["Hal", "Ivy", "Sandy Anderson"]),
        ("Tonight:\n✅ Ana\n[x] Bo\n@Cy\n4.Di\n---", ["Ana", "Bo", "Cy", "Di"]),
        ("Ana +1\nBo", ["Ana", "Guest of Ana", "Bo"]),
        ('"Ana Ruiz" <a@example.com>, Bo <b@example.com>', ["Ana Ruiz", "Bo"]),
        ("1\tAna\tRuiz\t555-0100\n2\tBo\tyes\n3\tCy Dunn\tElm", ["Ana Ruiz", "Bo", "Cy Dunn"]),
        ("Ana,Ruiz,a@example.com\nBo, 555-0100", ["Ana Ruiz", "Bo"]),
        ("Gia Roy: 555-111-2222\nDi Park (555) 123-9999", ["Gia Roy", "Di Park"]),
        ("1. Eve ev@example.com\n2. Cy - 555.222.3333", ["Eve", "Cy"]),
        ("Hal (hal@example.com), Flo +1 555 111 2222 flo@example.com", ["Hal", "Flo"]),
        ("Ana, 555 123 4567\nBo 555-0100", ["Ana", "Bo"]),
        ("Cy Dunn\n555-222-3333\nPlayer 12\n- mary-jo@example.com", ["Cy Dunn", "Player 12"]),
        ("555-111-2222 Flo Kerr\nGia Roy-555-111-2222", ["Flo Kerr", "Gia Roy"]),
        ("Cy | 555-0100\nDi\xa0\u202a555\u20110100\u202c", ["Cy", "Di"]),
        ("Ana, Bo, Cy and Di +1", ["Ana", "Bo", "Cy", "Di", "Guest of Di"]),
        ("Hal +1 & Ivy\nBo", ["Hal", "Guest of Hal", "Ivy", "Bo"]),
        ("Tonight: 2027-01-02\nAna\nBo", ["Ana", "Bo"]),
        ("Bunco 01-09-2027:\nAna\n1/9/2027\nBo", ["Ana", "Bo"]),
        pytest.param("-" * 4000 + "Ana\nBo", ["Ana", "Bo"], id="many dashes"),
        ("Friday, Jan 8 at 7:00:\nAna\nSubs:\nBo", ["Ana", "Bo"]),
        ("Coming at 7:00: Ana\nTable 2: Bo and Cy", ["Ana", "Bo", "Cy"]),
        ("Ana Ruiz: late\nBo: yes\nCy - Paid", ["Ana Ruiz: late", "Bo", "Cy"]),
        ("Ana: +1\nDi (+1)", ["Ana", "Guest of Ana", "Di", "Guest of Di"]),
        ("Ruiz, Ana <a@example.com>; Chen, Bo <b@example.com>", ["Ana Ruiz", "Bo Chen"]),
        ('To: Ana <a@example.com>, "Chen, Bo" <b@example.com>', ["Ana", "Bo Chen"]),
        ('"Sam Ortiz, Jr." <s@example.com>, Bo <b@example.com>', ["Sam Ortiz, Jr.", "Bo"]),
        ("Ana: chips and dip\nBo", ["Ana: chips and dip", "Bo"]),
        ("Bo: Me and Cy\nEve (coming late): no", ["Bo: Me and Cy", "Eve (coming late): no"]),
        ("Bo: yes, I can come\nEve: yes +1", ["Bo, I can come", "Eve", "Guest of Eve"]),
        ("Ana: yes, Bo: yes, Cy: yes", ["Ana", "Bo", "Cy"]),
        ("Ladies: Ana, Bo, Cy", ["Ladies: Ana", "Bo", "Cy"]),
        ("To: Ana <a@example.com>, b@example.com, Cy <c@example.com>\nDi", ["Ana", "Cy", "Di"]),
        ("To: b@example.com, Cy Dunn\nCc: Di, e@example.com, Flo", ["Cy Dunn", "Di", "Flo"]),
        ("A\nB, 555-0100\nC\nD\nEve, Flo, g@example.com, Hal", [*"ABCD", "Eve", "Flo", "Hal"]),
        (
            "Ana Ruiz; b@example.com; Cy\nDi Park; Eve; f@example.com",
            ["Ana Ruiz", "Cy", "Di Park", "Eve"],
        ),
        ("Ana, b@example.com, Cy\nCc: Di, Eve", ["Ana", "Cy", "Di", "Eve"]),
        ("Table 1\tA\tB\tC\tD\nE\tF\tG\tH", [*"ABCDEFGH"]),
        ("To:\t\"b@example.com\" <b@example.com>, 'Cy' <c@example.com>\nBcc:Di", ["Cy", "Di"]),
        ("Ana\tyes\tElm\nBo\tChen\tyes", ["Ana", "Bo Chen"]),
        ("A\tB\tC\tD\nE\tF\tG", [*"ABCDEFG"]),
        ("Name\tEmail\nAna\ta@example.com\nCy Dunn\t\tOwes\tDip\tSub", ["Ana", "Cy Dunn"]),
        ("A\tB\tC\tD\nTable 2\tE +1\tF 2\tG (sub)", [*"ABCDE", "Guest of E", "F 2", "G (sub)"]),
        ("<b>Al</b> & Co\n🎲\nMary-Jo O’Neil", ["<b>Al</b> & Co", "🎲", "Mary-Jo O’Neil"]),
    ],
)
def test_a_pasted_list_is_read(typed, names):
    assert names_in(typed) == names


def test_no_way_of_writing_the_names_loses_one():
    ways = [
        "{}",
        "1. {}",
        "{}: yes, thanks",
        "{} +1",
        "{} 555-0100",
        "{} <a@example.com>",
        "{}: no",
    ]
    names, random = ["Ana", "Bo", "Cy", "Di", "Eve"], Random(22)
    for _list in range(300):
        gaps = ["\n", ", ", "; ", "\nb@example.com\n", ", b@example.com, "]
        heading = random.choice(["", "To: ", "Coming:\n"])
        parts = (random.choice(ways).format(each) + random.choice(gaps) for each in names)
        typed = heading + "".join(parts)
        found = " ".join(names_in(typed))
        assert [each for each in names if each not in found] == [], typed


def test_names_with_only_spaces_between_them_are_explained():
    assert "That reads as one name" in Hostess().sends("/play/", players="Ana Bo Cy Di")


def test_this_is_me_finds_a_name_that_she_typed_and_never_a_friend_who_joined():
    hers = Hostess().starts(FRIENDS[:4], lobby="")
    path = f"/manage/e/{hers.event.pk}/lobby/"
    Guest(Lobby.objects.get(), "Zed")
    assert "Zed is on the list" in hers.sends(path, name="Zed", me="")
    assert "is on the list" not in hers.sends(path, name="bo chen", me="")
    press(hers, hers.event, start="")
    assert names_at(hers.game) == [*FRIENDS[:4], "Zed"]
    her_link = hers.event.bookings.get(name="Bo Chen").get_absolute_url()
    assert f"{her_link}score/" in hers.sees(hers.console)


def test_a_head_count_numbers_those_who_have_no_name():
    counted = Hostess().starts(["Ana", "Player 3"], head_count=5)
    assert names_at(counted.game) == ["Ana", "Player 3", "Player 4", "Player 5", "Player 6"]
    in_the_box = Hostess().starts(["12"])
    assert in_the_box.game.night.round.table_count == 3
    assert "Or type their names" in in_the_box.sees(in_the_box.console)


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"players": "Ana"}, "at least two names"),
        ({"players": "\n".join(f"Ana {n}" for n in range(61))}, "this list has 61"),
        ({"players": "61"}, "up to 60 players"),
        ({"players": "Ana", "head_count": 61}, "up to 60 players"),
        ({"players": "Ana\nBo\nCy", "head_count": 2}, "You typed 3 names"),
        ({"players": f"Ana\n{'b' * 81}"}, "is over 80 letters"),
        ({"players": "Ana\nBo", "house": "none"}, "Select a valid choice"),
    ],
)
def test_a_bad_form_says_why_and_keeps_the_names(fields, says):
    page = Person().sends("/play/", fields)
    assert says in page
    assert fields["players"] in page
    assert not Venue.objects.exists()


def test_seats_are_drawn_and_do_not_follow_the_list():
    assert len({Hostess().starts().game.seats().tables for _ in range(4)}) > 1


def test_the_house_and_the_place_are_hers():
    hints = {"time_zone": "Europe/London", "languages": "en-GB en-Latn-GB"}
    hers = Hostess().starts(house="bunny", **hints)
    assert (hers.venue.time_zone, hers.venue.locale, hers.event.currency) == (
        *("Europe/London", "en-GB", "GBP"),
    )
    assert House.of(hers.event).prizes.stake == 500
    nonsense = Hostess().starts(time_zone="../etc", languages="xx-undefined").venue
    assert (nonsense.time_zone, nonsense.currency) == ("UTC", "USD")


def test_the_same_form_sent_again_leads_back_to_its_game():
    hers = Hostess().starts(form_id="one")
    assert hers.starts(form_id="one").landed["Location"] == hers.console
    assert QuickGame.objects.count() == 1
    hers.starts(FRIENDS[:7], form_id="one")
    Hostess().starts(form_id="one")
    assert QuickGame.objects.count() == 3


def test_a_lobby_needs_no_names():
    hers = Hostess().starts([], lobby="")
    assert hers.landed["Location"] == f"/manage/e/{hers.event.pk}/lobby/"
    assert hers.browser.get(hers.link)["Location"] == hers.landed["Location"]


def test_no_two_games_share_a_player_or_a_season_and_none_is_public(online):
    one, other = (Hostess().starts().plays_to_the_end() for _ in range(2))
    assert not set(one.venue.players.all()) & set(other.venue.players.all())
    seasons = [each.venue.own_leagues.get().seasons.get() for each in (one, other)]
    assert [each.standings.count() for each in seasons] == [8, 8]
    assert not Event.objects.listed().exists()
    for path in (f"/v/{one.venue.slug}/", f"/e/{one.event.pk}/", f"/seasons/{seasons[0].pk}/"):
        assert Person().browser.get(path).status_code == 404, path
    booking = {"name": "Zed", "email": "zed@example.com"}
    assert Person().post(f"events/{one.event.pk}/bookings/", booking).status_code == 404
    assert mail.outbox == []


def test_the_api_starts_a_night_that_its_token_plays_to_the_prizes():
    hers = Hostess().starts_by_api(["Mary", "Mary", "Bo", "Cy"], rules={"preset": "bar", "sets": 2})
    assert hers.answer["event"] == str(hers.event.pk)
    assert hers.answer["host_url"] == f"http://testserver{hers.link}"
    night = hers.get(hers.game.path).json()
    assert (night["status"], night["round"], night["rounds"]) == ("playing", 1, 12)
    assert hers.game.send(hers, 1, type="tally", score="bunco", seat=1)["bell"]
    assert hers.post(f"{hers.game.path}next/", {"round": 1}).json()["round"] == 2
    assert hers.post(f"{hers.game.path}finish/").json()["status"] == "finished"
    hers.game.finish()
    assert hers.get(f"events/{hers.event.pk}/awards/").json()["results"]
    assert hers.get(f"{hers.game.path}file/").status_code == 200


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "players"),
        ({"players": ["Ana"]}, "players"),
        ({"players": ["Ana", " "]}, "players"),
        ({"players": ["Ana"] * 61}, "players"),
        ({"players": FRIENDS, "rules": {"preset": "none"}}, "preset"),
        ({"players": FRIENDS, "rules": {"preset": "bar", "sets": 0}}, "sets"),
        ({"players": FRIENDS, "rules": []}, "rules"),
        ({"players": FRIENDS, "time_zone": "Mars"}, "time_zone"),
        ({"players": FRIENDS, "currency": "???"}, "currency"),
    ],
)
def test_the_api_names_the_bad_field(body, field):
    answer = Person().post("games/", body)
    assert (answer.status_code, list(answer.json()["errors"])) == (400, [field])
    assert not Venue.objects.exists()


def test_the_operator_can_turn_it_off_without_ending_a_game(settings):
    hers = Hostess().starts().plays_to_the_end()
    settings.PLAY_NOW = False
    assert 'href="/play/"' not in Person().sees("/")
    assert Person().browser.get("/play/").status_code == 404
    assert Person().browser.post("/play/", {"players": "Ana\nBo"}).status_code == 404
    assert "turned off" in Person().post("games/", {"players": FRIENDS}).json()["detail"]
    page = hers.sees(hers.console)
    assert "Share the results" in page
    assert "Play again" not in page
    assert hers.browser.post(f"{hers.page}again/").status_code == 404
    assert Event.objects.count() == 1


def test_with_one_player_over_the_console_offers_sitting_out_instead_of_three_ghosts():
    offer, hers = "Take turns sitting out instead", Hostess().starts(FRIENDS[:5])
    page = Page(hers, hers.console).press(offer)
    assert "There is now 1 table, with 1 sitting out." in page
    assert ("Keep score at table 1" in page, offer in page) == (True, False)
    assert offer not in hers.starts(FRIENDS[:7]).sees(hers.console)
