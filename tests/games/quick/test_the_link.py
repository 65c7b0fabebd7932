"""Test what a hostess can do with her link, and how her browser remembers it."""

import re
from html import unescape

import pytest
from django.conf import settings
from django.core import mail

from core.outbox.runner import run_due
from games.nights.house import House
from games.quick.remembering import COOKIE
from tests.cast import Person, everything
from tests.games.quick.hostess import FRIENDS, Hostess, names_at
from tests.league.scenes import signed_in

pytestmark = pytest.mark.django_db
LINK = re.compile(r'<a [^>]*href="(?:http://testserver)?(/[^"#]*)')


def test_only_hashes_of_the_key_and_the_token_are_stored():
    hers = Hostess().starts_by_api()
    stored = repr(everything())
    assert hers.key not in stored
    assert hers.answer["token"] not in stored
    cookie = hers.browser.cookies[COOKIE]
    assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")


def test_another_phone_runs_the_game_once_it_has_opened_the_link():
    hers, other = Hostess().starts(), Person()
    assert hers.link in hers.sees(hers.page)
    assert "/sign-in/" in other.browser.get(hers.console)["Location"]
    assert "Round 1 of 6" in other.sees(hers.link)
    hers.game.play_round()
    assert "Round 2 of 6" in hers.game.press(other, "next")


def test_it_signs_nobody_in_or_out(cast):
    nobody = Hostess().starts()
    nobody.game.press(nobody, "start")
    assert settings.SESSION_COOKIE_NAME not in nobody.browser.cookies
    owner = Hostess(cast.owner.user)
    session = dict(owner.browser.session)
    owner.starts().game.press(owner, "start")
    assert dict(owner.browser.session) == session
    assert "The Tap Room" in owner.sees("/manage/")
    assert "Quick game" not in owner.sees("/manage/")
    assert owner.game.night.changes.latest("pk").by.label == "Hostess"


def test_the_browser_leads_back_to_each_of_its_games():
    hers = Hostess()
    consoles = [hers.starts(FRIENDS[at:]).console for at in range(2)]
    for page in (hers.sees("/"), hers.sees("/play/")):
        assert all(each in page for each in consoles)
    assert "Your games" not in Person().sees("/")


@pytest.mark.parametrize("cookie", ["", "...", "a" * 24, "é" * 24, "a." * 2000])
def test_a_spoiled_cookie_opens_nothing(cookie):
    hers, other = Hostess().starts(), Person()
    other.browser.cookies[COOKIE] = cookie
    assert "/sign-in/" in other.browser.get(hers.console)["Location"]


def dead_ends(person, start):
    """Follow every link from a page, short of the home page. Return those that fail her."""
    seen, waiting, dead = {"/", "/join/", start}, [start], []
    while waiting:
        page = person.browser.get(path := waiting.pop(), follow=True)
        if page.status_code != 200 or page.request["PATH_INFO"] == "/sign-in/":
            dead.append(path)
        elif "html" in page["Content-Type"]:
            new = set(map(unescape, LINK.findall(page.text))) - seen
            seen |= new
            waiting += new
    assert len(seen) > 8
    return dead


@pytest.mark.parametrize("stage", ["lobby", "in play", "one table", "ended", "taken back"])
def test_no_link_on_her_pages_is_a_dead_end(stage):
    names = FRIENDS[:4] if stage == "one table" else FRIENDS[:5]
    hers = Hostess().starts(names, house="bunny", **({"lobby": ""} if stage == "lobby" else {}))
    if stage == "ended":
        hers.plays_to_the_end()
    if stage == "taken back":
        hers.game.press(hers, "take_back")
    assert dead_ends(hers, hers.console) == []


def test_taking_back_the_start_leads_to_a_page_that_starts_again():
    hers = Hostess().starts()
    page = hers.game.press(hers, "take_back")
    assert 'name="start"' in page
    assert all(name in page for name in FRIENDS)
    assert "Round 1 of 6" in hers.sends(f"/manage/e/{hers.event.pk}/lobby/step/", start="")
    assert names_at(hers.game) == FRIENDS


def test_she_adds_a_latecomer_and_is_offered_nobody_from_another_game():
    Hostess().starts(["Zelda Moss", "Yan Li"])
    hers = Hostess().starts()
    assert "Zelda Moss" not in hers.sends(f"{hers.console}players/", name="Zelda")
    assert "Zelda" in names_at(hers.game)


def name_fields(hers, **changes):
    return {
        str(each.pk): changes.get(each.name[:2], each.name) for each in hers.venue.players.all()
    }


def test_a_fixed_name_keeps_its_card_in_every_night():
    hers = Hostess().starts().plays_to_the_end()
    first = hers.game
    wins = first.night.entrants.get(name="Ana Ruiz").card.wins
    hers.sends(f"{hers.page}again/")
    assert "The names are saved" in hers.sends(f"{hers.page}names/", name_fields(hers, An="Anna R"))
    run_due()
    assert first.night.entrants.get(name="Anna R").card.wins == wins
    assert "Anna R" in names_at(hers.game)
    standings = hers.venue.own_leagues.get().seasons.get().standings
    assert "Anna R." in standings.values_list("public_name", flat=True)


def test_a_name_cannot_be_taken_from_someone_who_was_only_in_an_earlier_game():
    hers = Hostess().starts().plays_to_the_end()
    first = hers.game
    assert "your other games" not in hers.sees(f"{hers.page}names/")
    first.night.entrants.filter(name="Bo Chen").update(playing=False)
    hers.sends(f"{hers.page}again/")
    assert "Bo Chen" not in names_at(hers.game)
    assert "your other games" in hers.sees(f"{hers.page}names/")
    refusal = hers.sends(f"/play/e/{hers.game.id}/names/", name_fields(hers, An="bo chen"))
    assert "Bo Chen was in another of these games" in refusal
    assert names_at(first) == FRIENDS


def test_two_names_can_be_swapped_but_not_made_the_same():
    hers = Hostess().starts()
    ana = hers.game.night.entrants.get(name="Ana Ruiz")
    same = hers.sends(f"{hers.page}names/", name_fields(hers, An="bo chen"))
    assert "Two players would be called bo chen" in same
    hers.sends(f"{hers.page}names/", name_fields(hers, An="Bo Chen", Bo="Ana Ruiz"))
    ana.refresh_from_db()
    assert (ana.name, names_at(hers.game)) == ("Bo Chen", FRIENDS)


def test_she_has_the_rules_editor():
    hers = Hostess().starts(house="tiara")
    page = hers.sees(f"/manage/e/{hers.event.pk}/rules/")
    assert "Use these rules for this night" in page
    assert 'name="name"' not in page
    hers.game.press(hers, "add_set", sets=4)
    assert House.of(hers.event).rules.sets == 4


def test_a_players_link_sends_no_mail_and_books_no_seat(online):
    hers = Hostess().starts(lobby="")
    ticket = hers.event.bookings.first().own_ticket.get_absolute_url()
    friend = signed_in("ana@example.com")
    friend.sends(f"{ticket}change/", hand_over="", name="Zed", email="zed@example.com")
    friend.sends(f"{ticket}change/", party="", add="0" * 32)
    assert "once its hostess keeps the group" in friend.sends(f"{ticket}claim/")
    assert friend.browser.post(f"{ticket}club/").status_code == 404
    run_due()
    assert mail.outbox == []
    assert [(each.seats, each.email) for each in hers.event.bookings.all()] == [(1, "")] * 8
