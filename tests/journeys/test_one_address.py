"""Maria books for Rosa and brings a guest, and the venue sorts out whose nights are whose."""

import pytest

from tests.journeys.steps import press, shows, unfold
from tests.journeys.test_league import reload_until, sign_in


def play_a_night(room, address):
    room.plan(0)
    for party in ({"name": "Maria Garcia", "guests": ["Pat Doyle"]}, {"name": "Rosa Diaz"}):
        room.site.api("POST", f"{room.path}bookings/", {**party, "email": address})
    room.start().bunco(1)
    room.finish()


def say_who_she_is(room, maria, address, examine):
    maria.goto(f"{room.site.url}/me/")
    sign_in(room.site, maria, address)
    shows(maria, "My nights")
    reload_until(maria, "4 nights played")
    examine(maria, "01-history")
    press(maria, "One of them is not me")
    unfold(maria, "Erase me")
    maria.get_by_label("To be sure").fill(address)
    press(maria, "Erase me for good")
    shows(maria, "Rosa Diaz is erased from 2 nights")
    examine(maria, "02-who-is-erased")
    press(maria, "No, go back")
    press(maria, "That is not me : Rosa Diaz")
    shows(maria, "Rosa Diaz is out of your history")
    unfold(maria, "Erase me")
    examine(maria, "03-names")


def give_pat_her_nights(room, pat, host, examine):
    pat.goto(f"{room.site.url}/v/{room.slug}/claim/")
    sign_in(room.site, pat, f"pat-{room.slug}@example.com")
    pat.get_by_label("The name that you played under").fill("Pat Doyle")
    press(pat, "Ask the staff")
    shows(pat, "Staff will see")
    host.goto(f"{room.site.url}/manage/v/{room.slug}/")
    examine(host, "04-dashboard")
    press(host, "Yes, show them")
    press(host, "1 player asks for her history")
    shows(host, "Check each one")
    examine(host, "05-claims")
    press(host, "That’s her")
    shows(host, "She has 2 more nights")


@pytest.mark.embedded
def test_nights_under_one_address_go_to_the_right_people(room_for, new_phone, examine):
    room = room_for(0)
    address, host = f"maria-{room.slug}@example.com", room.host("")
    for _night in range(2):
        play_a_night(room, address)
    say_who_she_is(room, new_phone(), address, examine)
    give_pat_her_nights(room, new_phone(), host, examine)

    host.goto(f"{room.site.url}/manage/v/{room.slug}/")
    press(host, "2090 season")
    unfold(host, "Finals night")
    host.get_by_label("When a new night starts").fill("2090-08-01T19:00")
    press(host, "Invite them")
    shows(host, "Invite 3 players to the finals")
    examine(host, "06-finalists")
    press(host, "Yes, invite them")
    shows(host, "Left out of the season")
    examine(host, "07-finals")
    press(host, "Edit")
    host.get_by_label("Turning up").fill("2")
    press(host, "Save the season")
    shows(host, "3 players’ rows change")
    examine(host, "08-wide-edit")
    press(host, "Yes, save it")
    shows(host, "2 for turning up")
