"""Tests finding a seat with no ticket: by the big screen's list, or by scanning it."""

import re

from bookings.reservations.models import Ticket
from core.live.messages import Address
from games.lobby.opening import open_lobby
from games.nights.hosting.attendance import leave
from games.nights.hosting.rounds import take_back_round
from games.nights.live.source import NightStreams
from games.nights.play.bells import start_round


def seat_path(game, entrant):
    return f"/seats/{game.night.seats_key}/{entrant.pk}/"


def test_she_picks_her_name_and_the_page_follows_the_rounds(cast):
    game = cast.night(players=8)
    hers, listed = game.entrant(2, 1), f"/seats/{game.night.seats_key}/"
    assert listed in cast.nobody.sees(f"/screen/{game.night.screen_key}/")
    names = re.findall(r'data-name="(.*?)"', cast.nobody.sees(listed))
    assert names == sorted(each.shown_name for each in game.night.entrants.all())
    page = cast.nobody.sees(seat_path(game, hers))
    assert "Table 2" in page
    assert f"<strong>{game.entrant(2, 3).shown_name}</strong>" in page
    game.play_round().next()
    page = cast.nobody.sees(seat_path(game, hers))
    assert "Round 2 of" in page
    assert "Table 1" in page
    game.play_round().finish()
    page = cast.nobody.sees(seat_path(game, hers))
    assert "The game is over" in page
    assert hers.shown_name not in page


def test_neither_page_nor_their_stream_holds_any_other_key(cast):
    game = cast.night(players=8)
    night, lobby = game.night, open_lobby(game.event)
    secrets = [night.screen_key, lobby.key, lobby.code, "Reyes"]
    secrets += [*Ticket.objects.values_list("key", flat=True)]
    secrets += [each for pair in night.tables.values_list("key", "code") for each in pair]
    address = Address("seats", night.seats_key)
    view = NightStreams().views([address])[address]
    pages = (f"/seats/{night.seats_key}/", seat_path(game, game.entrant(1, 1)))
    shown = "".join(map(cast.nobody.sees, pages))
    assert view.subscription.parts == {"night", "draws"}  # Neither names anyone.
    assert [each for each in secrets if each in shown + repr(view)] == []
    assert "<form" not in shown
    assert str(game.id) not in shown
    others = [Address(kind, night.seats_key) for kind in ("screen", "table", "ticket")]
    assert NightStreams().views(others) == {}


def test_each_phone_of_a_hall_costs_one_query(cast, django_assert_num_queries):
    game = cast.night(players=12)
    paths = [seat_path(game, each) for each in game.night.entrants.all()]
    cast.nobody.sees(paths[0])
    with django_assert_num_queries(len(paths)):
        for path in paths:
            cast.nobody.sees(path)


def test_a_name_that_is_not_in_this_game_leads_to_the_list(cast):
    game, other = cast.night(players=5), cast.night(players=4)
    leaver = game.night.entrants.first()  # Any one seat may be a ghost's.
    leave(leaver, by=cast.host.user)
    for entrant in (leaver, other.entrant(1, 1)):
        assert "Tap your name" in cast.nobody.sees(seat_path(game, entrant))
    take_back_round(game.night.round, by=cast.host.user)
    assert "as soon as the seats are drawn" in cast.nobody.sees(seat_path(game, leaver))


def test_a_large_rooms_screen_lists_people_from_a_to_z_until_the_round_starts(cast):
    game = cast.night(players=64)
    screen = f"/screen/{game.night.screen_key}/"
    listed = re.findall(r"<span data-fit>(.*?)</span>\s*<b>(\d+)</b>", cast.nobody.sees(screen))
    seats = game.night.round.seats.select_related("entrant")
    assert dict(listed) == {each.entrant.shown_name: str(each.table) for each in seats}
    assert [name for name, _table in listed[10:14]] == [
        "Kai A.",
        "Lou F.",
        "Player 12",
        "Player 13",
    ]
    start_round(game.night.round, by=cast.host.user)
    page = cast.nobody.sees(screen)
    assert "Table 16" in page
    assert "name-page" not in page
