"""Test that a quick game's pages speak of nothing that a living room lacks."""

import re

import pytest
from django.utils.html import strip_tags

from bookings.reservations.models import Ticket
from games.lobby.models import Lobby
from tests.games.lobby.guests import Guest, press
from tests.games.quick.hostess import FRIENDS, Hostess

pytestmark = pytest.mark.django_db

OUT_OF_PLACE = re.compile(
    r"\b(?:tickets?|book(?:ed|ings?)|venue|the door|guest list|checked in|calendar)\b", re.I
)


def out_of_place(page):
    return OUT_OF_PLACE.findall(strip_tags(re.sub(r"(?s)<script.*?</script>", "", page)))


def test_the_hostess_reads_of_no_ticket_booking_or_door():
    hers = Hostess().starts()
    event, pad = f"/manage/e/{hers.event.pk}/", hers.game.table(1).get_absolute_url()
    paths = [hers.console, pad, hers.page, f"{hers.console}players/", f"{event}lobby/"]
    for path in paths:
        assert out_of_place(hers.sees(path)) == [], path
    assert f"{hers.page}names/" in hers.sees(hers.console)
    hers.plays_to_the_end()
    for path in paths:
        assert out_of_place(hers.sees(path)) == [], path


def test_nor_does_a_friend_who_joins_comes_late_or_is_removed():
    hers = Hostess().starts(FRIENDS[:3], lobby="")
    lobby = Lobby.objects.get()
    zed, yo = Guest(lobby, "Zed"), Guest(lobby, "Yo")
    assert "When the game starts, this page shows your table" in zed.page
    ticket = Ticket.objects.get(player__name="Yo")
    hers.sends(f"/manage/e/{hers.event.pk}/lobby/people/{ticket.pk}/", remove="")
    assert "You’re not in this game" in yo.looks_again()
    press(hers, hers.event, start="")
    pages = [zed.page, yo.looks_again(), zed.looks_again(), zed.sees(f"{zed.path}score/")]
    pages.append(Guest(lobby, "Xi").page)
    hers.plays_to_the_end()
    assert [out_of_place(page) for page in [*pages, zed.looks_again()]] == [[]] * 6
