"""A host who plays has her next step on her pad, and the console leads to pads and codes."""

import re

import pytest

from games.nights.hosting.clock import call_break
from games.nights.templatetags.nights import spaced


@pytest.fixture
def game(cast):
    return cast.night(8, targets=[1, 2])


def console(game):
    return f"/manage/e/{game.id}/night/"


def her_step(cast, game):
    return cast.host.browser.get(f"{console(game)}my-step/").json()


def take(cast, step):
    return cast.host.browser.post(
        step["url"], step["fields"], headers={"Accept": "application/json"}
    )


def first_link_to_score(page):
    links = re.findall(r'<a [^>]*href="([^"]*)"[^>]*>(.*?)</a>', page, re.DOTALL)
    return next(href for href, name in links if "score" in name.lower())


def test_her_steps_run_a_whole_night(cast, game):
    call_break(game.night.round, 5)
    for button in ("End the break", "Ring the starting bell"):
        step = her_step(cast, game)
        assert step["button"] == button
        take(cast, step)
    game.tap(1, "bunco/1")
    waiting = her_step(cast, game)
    assert (waiting["news"], waiting["button"]) == ("Waiting for table 2", "")
    game.tap(2, "one/1")
    step = her_step(cast, game)
    assert [take(cast, step).json() for _twice in range(2)] == [{}, {}]
    assert game.night.round.number == 2
    game.play_round()
    take(cast, her_step(cast, game))
    assert game.night.is_finished
    assert her_step(cast, game) == {"round_id": None}


def test_she_is_offered_the_bell_only_where_the_host_rings_it(cast, game):
    hers = cast.night(8, bell="host")
    for each in (game, hers):
        each.tap(1, "one/1")
    assert [her_step(cast, each)["button"] for each in (game, hers)] == ["", "End the round now"]


def test_a_step_that_is_refused_says_why(cast, game):
    step = her_step(cast, game)
    game.play_round().next()
    assert take(cast, step).json() == {"refusal": "Round 1 is no longer in play."}


def test_only_staff_get_it_on_a_pad(cast, game):
    ticket = game.event.bookings.first().own_ticket
    for pad in (game.table(1).get_absolute_url(), f"{ticket.get_absolute_url()}score/"):
        assert "my-step" in cast.host.sees(pad)
        assert "/manage/" not in cast.nobody.sees(pad) + cast.outsider.sees(pad)


def test_the_consoles_first_link_to_score_opens_the_head_table_or_her_own(cast, game):
    assert first_link_to_score(cast.host.sees(console(game))) == game.table(1).get_absolute_url()
    her = game.entrant(2, 1).player
    own_pad = cast.host.browser.post(f"{console(game)}my-seat/", {"player": her.pk}).url
    assert own_pad == f"{her.tickets.get().get_absolute_url()}score/"
    assert first_link_to_score(cast.host.sees(console(game))) == own_pad


def test_she_can_be_only_one_of_this_nights_players(cast, game):
    elsewhere = cast.night(4, venue=cast.other_venue).entrant(1, 1).player_id
    for player in (elsewhere, "nobody", ""):
        assert "Choose another name" in cast.host.sends(f"{console(game)}my-seat/", player=player)


def test_every_table_has_its_codes(cast):
    game = cast.night(32)
    page = cast.host.sees(f"{console(game)}codes/")
    assert page.count('class="qr"') == 8
    assert all(spaced(table.code) in page for table in game.night.tables.all())
