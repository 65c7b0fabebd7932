"""Test the hostess rota, and what a hostess can do."""

from datetime import timedelta
from urllib.parse import urlsplit
from uuid import uuid4

from bookings.clubs.hostesses import club_night_of, set_hostess
from core.outbox.runner import run_due
from games.nights.hosting.rule_changes import choose_rules
from games.nights.house import House
from games.rules.presets import TIARA
from tests.bookings.open_page import OpenPage
from tests.cast import Person

ROTA = "/manage/v/tap-room/rota/"


def opens(person, path):
    return person.browser.get(path).status_code == 200


def test_the_gaps_are_filled_in_turn(club):
    events = [club.event, *map(club.plan, range(2, 7))]
    set_hostess(events[2], club["Bo"])
    club.cast.manager.sends(ROTA, fill="")
    assert [club_night_of(each).hostess.name for each in events] == [
        "Ana",
        "Cy",
        "Bo",
        "Di",
        "Ana",
        "Cy",
    ]


def test_a_swap_moves_the_night_and_tells_those_who_are_coming(club, mailoutbox):
    club.edit("Bo", address="2 Oak Road")
    club.ask()
    field = club.event.pk.hex
    page, left_open = OpenPage(club.cast.manager, ROTA), OpenPage(club.cast.manager, ROTA)
    assert "tell those who booked: 4 people" in page.send({field: club["Bo"].pk})
    assert "1 night has moved" in page.confirm()
    left_open.send()
    mailoutbox.clear()
    run_due()
    moved = {
        each.to[0].split("@")[0]
        for each in mailoutbox
        if "moved" in each.subject and "2 Oak Road" in each.body
    }
    assert (moved, club_night_of(club.event).hostess) == ({"ana", "bo", "cy", "di"}, club["Bo"])


def test_her_link_lets_her_run_her_night_and_nothing_else(club, clock):
    other, ana, bo = club.plan(2), Person(), Person()
    for person, name in ((ana, "Ana"), (bo, "Bo")):
        person.sends(club[name].get_absolute_url(), night=club.event.pk, run="")
    assert not opens(bo, club.page)
    for name in ("Ana", "Bo", "Cy", "Di"):
        ana.sends(club.page, yes=club[name].pk)
    assert "Round 1" in ana.sends(f"/manage/e/{club.event.pk}/night/start/", players="booked")
    for path in (
        f"/manage/e/{other.pk}/",
        "/manage/v/tap-room/",
        ROTA,
        f"/manage/e/{club.event.pk}/edit/",
    ):
        assert not opens(ana, path), path
    clock.move_to(club.event.starts_at + timedelta(days=6))
    assert opens(ana, club.page)
    clock.shift(timedelta(days=2))
    assert not opens(ana, club.page)


def test_a_code_on_the_laptop_signs_her_phone_in_until_her_link_is_replaced(club):
    link, phone = club.cast.owner.browser.post(club.page, {"pass": ""}).context["link"], Person()
    assert "The club’s box" in phone.sends(urlsplit(link).path)
    assert "Hello, Ana" in phone.sees("/signed-in/")
    club.cast.manager.confirms(f"/manage/member/{club['Ana'].pk}/", renew="")
    assert not opens(phone, club.page)


def test_she_gets_the_checklist_sized_to_the_night(club, clock, mailoutbox):
    choose_rules(club.event, House.from_preset(TIARA, "USD"))
    club.ask()
    club.record("seat", "Sue")
    clock.shift(180)
    run_due()
    (mail,) = (each for each in mailoutbox if "hostess" in each.subject)
    for thing in ("The bell", "6 dice", "5 score cards", "5 pencils", "The prop: Tiara"):
        assert thing in mail.body
        assert thing in club.cast.nobody.sees(club["Ana"].get_absolute_url())
    for step in ({"pack": "dice"}, {"pack": "bell"}, {"pack": "bell"}, {"unpack": "dice"}):
        club.cast.host.sends(club.page, step)
    assert club_night_of(club.event).packed == ["bell"]


def test_members_sign_up_for_what_to_bring(club):
    ice, bars = uuid4(), uuid4()
    club.cast.host.sends(club.page, dish="", id=ice, what="Ice")
    for _ in range(2):
        club.taps("Cy", dish="", id=bars, what="Lemon bars")
        club.taps("Bo", take=ice)
    assert "Bo is bringing that" in club.taps("Di", take=ice)
    club.taps("Di", give_up=bars)
    assert "Ice: Bo\nLemon bars: Cy" in club.cast.host.sees(club.page)
    assert "Bo is not coming, so someone is needed" in club.record("no", "Bo")
    club.taps("Di", take=ice)
    club.taps("Di", give_up=ice)
    club.taps("Cy", give_up=bars)
    assert list(club.event.dishes.values_list("what", "player")) == [("Ice", None)]


def test_two_choices_for_one_night_are_not_lost_in_silence(club):
    field = club.event.pk.hex
    first, second = (OpenPage(club.cast.manager, ROTA) for _page in range(2))
    first.send({field: club["Bo"].pk})
    assert "to “Bo” while this page was open" in second.send({field: club["Cy"].pk})
    assert club_night_of(club.event).hostess == club["Bo"]
    second.send()
    assert club_night_of(club.event).hostess == club["Cy"]


def test_filling_the_rota_is_still_what_she_confirms(club):
    club.edit("Bo", address="2 Oak Road")
    later = club.plan(2)
    club.cast.host.sends(f"/manage/e/{later.pk}/replies/", ask="")
    page = OpenPage(club.cast.manager, ROTA)
    assert "1 night gets a hostess. 1 night moves." in page.send(fill="")
    assert club_night_of(later).hostess is None
    page.confirm()
    assert club_night_of(later).hostess == club["Bo"]
