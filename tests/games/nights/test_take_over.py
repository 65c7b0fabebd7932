"""Tests the entries of a phone that another has taken over from."""

from uuid import uuid4

import pytest

from games.nights.models import LateEntry

TWO = {"type": "tally", "score": "two", "team": 1}
BUNCO = {"type": "tally", "score": "bunco", "seat": 1}
TAKE_OVER = {"type": "take_over"}
A, B, C = (str(uuid4()) for _ in range(3))


@pytest.fixture
def game(cast):
    return cast.night()


@pytest.fixture
def send(cast, game):
    return lambda phone, entry, **more: game.send(cast.nobody, 2, phone=phone, **entry, **more)


def state(cast, game):
    table = cast.nobody.get(game.table_path(2)).json()
    return table["score"], table["pad"]["keeper"]["phone"]


@pytest.mark.parametrize("heard_from_before", [True, False])
def test_rolls_that_were_entered_on_two_phones_count_once(cast, game, send, heard_from_before):
    if heard_from_before:
        send(A, {**TWO, "team": 2})
    for entry in (TAKE_OVER, TWO, BUNCO):
        send(B, entry)
    for refusal in (send(A, TWO), send(A, BUNCO), send(A, {"type": "confirm"})):
        assert (refusal["status"], refusal["code"]) == (409, "round_closed")
        assert "Another phone took over" in refusal["detail"]
    assert state(cast, game) == ([23, 2 * heard_from_before], B)
    console = cast.host.sees(f"/manage/e/{game.id}/night/")
    assert "whether these were entered again" in console
    assert console.count('name="ticked"') == 2
    assert '" checked' not in console


def test_with_no_take_over_every_phone_counts(cast, game, send):
    send(A, TWO), send(B, TWO), send(A, TWO)
    assert state(cast, game) == ([6, 0], A)


def test_her_own_take_over_counts_her_in_again_but_not_what_was_kept(cast, game, send):
    id = str(uuid4())
    send(B, TAKE_OVER), send(A, TWO, id=id), send(A, TAKE_OVER), send(A, TWO)
    assert "Another phone took over" in send(A, TWO, id=id)["detail"]
    assert [send(phone, TWO)["code"] for phone in (B, C)] == ["round_closed"] * 2
    assert state(cast, game) == ([2, 0], A)


def test_a_repeated_take_over_changes_nothing(cast, game, send):
    id = str(uuid4())
    send(B, TAKE_OVER, id=id), send(C, TAKE_OVER), send(B, TAKE_OVER, id=id), send(C, TWO)
    assert state(cast, game) == ([2, 0], C)


def test_a_repeat_of_a_tap_that_counted_is_not_kept(cast, game, send):
    id = str(uuid4())
    send(A, TWO, id=id), send(B, TAKE_OVER)
    assert send(A, TWO, id=id)["score"] == [2, 0]
    assert state(cast, game) == ([2, 0], B)
    assert not LateEntry.objects.exists()


def test_it_leaves_alone_entries_with_no_phone_other_tables_and_later_rounds(cast, game, send):
    send(B, TAKE_OVER)
    game.send(cast.nobody, 2, **TWO), game.send(cast.host, 2, **TWO)
    assert state(cast, game) == ([4, 0], B)
    assert game.send(cast.nobody, 1, phone=A, **TWO)["score"] == [2, 0]
    game.play_round().next()
    assert send(A, TWO)["score"] == send(B, {"type": "take_over"})["score"] == [2, 0]


def test_the_host_counts_or_drops_them_while_the_round_is_in_play(cast, game, send):
    send(B, TAKE_OVER), send(A, TWO), send(A, BUNCO)
    two = LateEntry.objects.get(data__score="two")
    for _ in range(2):
        assert "Late from" not in game.at_table(
            cast.host, game.round(1), 2, "accept", ticked=[two.pk]
        )
    assert state(cast, game) == ([2, 0], B)
    assert send(A, TWO)["code"] == "round_closed"
