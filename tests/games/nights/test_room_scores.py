"""The host enters every table's winners on one page, which closes the round."""

from dataclasses import replace

import pytest

from games.lobby.opening import open_lobby
from games.nights.hosting.attendance import swap
from games.nights.house import House
from games.paper.reopening import reopen_night
from games.rules.presets import BAR
from games.rules.prizes import Category, Prize
from tests.cast import everything
from tests.games.lobby.guests import Guest


def path(game):
    return f"/manage/e/{game.id}/night/scores/"


def as_opened(person, game):
    """Return what the page would post if nothing on it were touched."""
    page = person.browser.get(path(game)).context
    fields = {"round": page["room"].round.pk, "seen": page["seen"]}
    for form in page["forms"]:
        fields |= {each.html_name: each.value() for each in form if each.value() is not None}
    return fields


def card(game, table, seat, round_=1):
    played = game.round(round_)
    return played.cards.get(entrant=played.seats.get(table=table, number=seat).entrant)


@pytest.fixture
def game(cast):
    return cast.night(8, targets=[1, 2])


BOTH = {"t1-winner": 1, "t2-winner": 2}


def test_winners_and_buncos_close_the_round_with_no_bell(cast, game):
    page = cast.host.sends(path(game), as_opened(cast.host, game) | BOTH | {"t2-buncos-3": 2})
    assert game.night.round.number == 2
    assert [card(game, 2, 2).wins, card(game, 2, 3).losses, card(game, 2, 3).buncos] == [1, 1, 2]
    partners = " with ".join(game.entrant(1, seat).public_name for seat in (1, 3))
    assert partners in page


def test_the_last_round_leads_to_the_prizes(cast, game):
    for _round in range(2):
        page = cast.host.sends(path(game), as_opened(cast.host, game) | BOTH)
    assert game.night.is_finished
    assert "Results: " in page


def test_a_missing_winner_saves_nothing_and_keeps_what_was_tapped(cast, game):
    game.tap(2, "two/1")  # Its pad was put down halfway.
    fields = as_opened(cast.host, game) | {"t1-winner": 2, "t1-buncos-2": 1}
    page = cast.host.browser.post(path(game), fields)
    assert "Check table 2." in page.text
    first = page.context["forms"][0]
    assert [first["winner"].value(), first["buncos-2"].value()] == ["2", "1"]
    assert not game.night.round.entries.filter(table__number=1).exists()
    cast.host.sends(path(game), fields | {"t2-winner": 2})
    assert [card(game, 2, 2).wins, card(game, 2, 1).points] == [1, 0]


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ({"t1-buncos-1": "many"}, "Enter a whole number."),
        ({"t1-score-1": 21}, "Give both scores, or neither."),
        ({"t1-score-1": 3, "t1-score-2": 21}, "The winner has the lower score."),
        ({"t1-winner": 3}, "Select a valid choice."),
    ],
)
def test_a_mistake_is_named_at_its_table(cast, game, typed, error):
    page = cast.host.sends(path(game), as_opened(cast.host, game) | BOTH | typed)
    assert "Check table 1." in page
    assert error in page
    assert game.night.round.number == 1


def test_a_pad_that_finished_after_the_page_was_opened_keeps_its_entries(cast, game):
    fields = as_opened(cast.host, game)
    game.tap(1, "bunco/2")
    cast.host.sends(path(game), fields | {"t2-winner": 1})
    assert [card(game, 1, 2).points, card(game, 1, 2).buncos] == [21, 1]
    assert not game.round(1).entries.filter(table__number=1, data__type="result").exists()


def test_she_is_told_before_she_overrules_a_pad_that_she_has_not_seen(cast, game):
    fields = as_opened(cast.host, game)
    game.tap(1, "bunco/2")
    assert "someone changed “Winners”" in cast.host.sends(path(game), fields | BOTH)
    assert game.night.round.number == 1


def test_a_page_of_an_earlier_round_changes_nothing(cast, game):
    fields = as_opened(cast.host, game) | BOTH
    cast.host.sends(path(game), fields)
    before = everything()
    assert "no longer in play" in cast.host.sends(path(game), fields | {"t1-winner": 2})
    assert everything() == before


def test_winners_are_not_given_to_people_who_have_changed_seats(cast, game):
    fields = as_opened(cast.host, game) | BOTH
    swap(game.night.round, game.name_at(1, 1), game.name_at(2, 1), by=cast.host.user)
    assert "The seats changed" in cast.host.sends(path(game), fields)
    assert not game.night.round.entries.exists()


def test_a_house_with_a_prize_for_points_asks_for_them(cast):
    usual = House.from_preset(BAR, "USD").prizes
    game = cast.night(8, prizes=replace(usual, prizes=(Prize(Category.MOST_POINTS, 500),)))
    fields = as_opened(cast.host, game) | {"t1-score-1": 21, "t1-score-2": 9, "t2-winner": 1}
    assert "Table 2 has no points" in cast.host.sends(path(game), fields)
    cast.host.confirms(path(game), fields)
    assert [card(game, 1, 1).points, card(game, 1, 1).wins] == [21, 1]


def test_once_she_has_used_it_the_console_leads_there(cast, game):
    console, button = f"/manage/e/{game.id}/night/", "Enter round 2’s winners"
    cast.host.sends(path(game), as_opened(cast.host, game) | BOTH)
    assert button in cast.host.sees(console)
    assert button not in cast.manager.sees(console)
    game.play_round()
    assert button not in cast.host.sees(console)


def test_a_room_too_large_for_one_page_is_told_so(cast, game, monkeypatch):
    monkeypatch.setattr("games.nights.views.room_scores.MOST_TABLES", 1)
    assert "One page takes up to 1 tables" in cast.host.sees(path(game))


def test_a_night_of_winners_only_shows_no_points_and_reopens_as_played(cast, game):
    for _round in range(2):
        cast.host.sends(path(game), as_opened(cast.host, game) | BOTH)
    ticket = game.event.bookings.first().own_ticket.get_absolute_url()
    assert "<div data-points hidden>" in cast.nobody.sees(ticket)
    reopen_night(game.night, by=cast.host.user)
    screen = cast.nobody.sees(f"/screen/{game.night.screen_key}/")
    assert ("<h1>Time’s up!" in screen, "Find your table" in screen) == (True, False)


def test_the_host_hears_of_someone_who_asks_to_join_on_this_page_and_above_her_pad(cast, game):
    lobby, news = open_lobby(game.event), "is waiting for you on the console"
    assert news not in cast.host.sees(path(game))
    Guest(lobby, "Zed Quill")
    assert news in cast.host.sees(path(game))
    assert "Someone has arrived" in cast.host.sees(f"/manage/e/{game.id}/night/my-step/")
