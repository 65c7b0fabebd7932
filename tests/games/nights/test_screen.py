"""Tests the big screen, and how a TV gets to it."""

import re

import pytest

from bookings.events.planning import cancel_event, restore_event
from bookings.reservations.walk_ins import admit_newcomer
from games.nights.hosting.starting import prepare_night
from tests.games.lobby.guests import night_of


def test_a_tv_is_set_up_by_a_short_code_before_the_night_starts(cast):
    event = cast.event(booked=4)
    page = cast.host.sees(f"/manage/e/{event.pk}/screen/")
    address, code = re.findall(r'class="to-type">(.*?)<', page)
    assert address.endswith("/tv")
    assert "We start soon" in cast.nobody.sends("/tv/", code=code)
    assert "No table in play has this code" in cast.nobody.sends("/tv/", code="AAAAAAAA")


def test_it_says_that_a_night_is_canceled_until_it_is_put_back_on(cast):
    event = cast.event(booked=4)
    path = f"/screen/{prepare_night(event, 1).screen_key}/"
    cancel_event(event)
    page = cast.nobody.sees(path)
    assert ("This night is canceled" in page, "We start soon" in page) == (True, False)
    restore_event(event)
    assert "We start soon" in cast.nobody.sees(path)


@pytest.mark.parametrize(
    ("preset", "is_named"), [("tiara", True), ("bunny", False), ("bar", False)]
)
def test_the_results_name_the_props_holder_unless_a_prize_does(cast, preset, is_named):
    game = cast.night(preset=preset).play_round()
    holder = game.entrant(1, 1)
    screen = cast.nobody.sees(f"/screen/{game.finish().night.screen_key}/")
    assert (f"Tiara</span><strong>{holder.public_name}<" in screen) == is_named
    assert ("Someone else has it" in cast.host.sees(f"/manage/e/{game.id}/night/")) == is_named


def test_the_welcome_tells_apart_those_who_share_a_name(cast):
    event = cast.event()
    for name in ("Mary Smith", "Mary Stone", "Ana Ruiz", "Jo Park", "Jo Parker"):
        admit_newcomer(event, name)
    page = cast.nobody.sees(f"/screen/{prepare_night(event).screen_key}/")
    names = re.findall(r"<li>(.*?)</li>", page.partition('class="joined')[2].partition("</ul>")[0])
    assert sorted(names) == ["Ana R.", "Jo P.", "Jo P. (2)", "Mary Sm.", "Mary St."]


def test_the_seasons_leaders_go_by_tonights_names(cast):
    game = night_of(cast, "Mary Smith", "Mary Stone").play_round().finish()
    page = cast.nobody.sees(f"/screen/{game.night.screen_key}/")
    leaders = page.partition("top-three")[2].partition("</section>")[0]
    assert ("Mary Sm." in leaders, "Mary St." in leaders, "(2)" in leaders) == (True, True, False)
