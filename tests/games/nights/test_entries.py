"""Tests making entries at a table."""

from uuid import uuid4

import pytest

from core.live.catch_up import missed_messages
from games.nights.models import Entry, LateEntry

TWO = {"type": "tally", "score": "two", "team": 1}
BUNCO = {"type": "tally", "score": "bunco", "seat": 1}


@pytest.fixture
def game(cast):
    return cast.night()


@pytest.fixture
def post(cast, game):
    def post(table, entry, **fields):
        body = {"id": str(uuid4()), "round": 1, **entry, **fields}
        return cast.nobody.post(f"{game.table_path(table)}entries/", body)

    return post


def undo(id):
    return {"type": "undo", "undoes": id}


@pytest.mark.parametrize(
    ("entry", "score"),
    [
        (TWO, [2, 0]),
        ({"type": "roll", "dice": [4, 4, 4]}, [5, 0]),
        ({"type": "totals", "score": [3, 9]}, [3, 9]),
    ],
)
def test_each_way_to_score(post, entry, score):
    assert post(2, entry).json()["score"] == score


def test_a_repeated_id_counts_once_even_after_its_round(post, game):
    id = str(uuid4())
    assert [post(2, TWO, id=id).json()["score"] for _ in range(2)] == [[2, 0]] * 2
    game.play_round().next()
    assert post(2, TWO, id=id).json().items() >= {"round": 2, "score": [0, 0]}.items()


def test_an_undone_entry_does_not_return_when_it_is_sent_again(post):
    id = str(uuid4())
    post(2, TWO, id=id)
    post(2, undo(id))
    assert post(2, TWO, id=id).json()["score"] == [0, 0]
    assert post(2, undo(id)).json()["code"] == "nothing_to_undo"
    assert Entry.objects.count() == 2


def test_one_table_cannot_undo_anothers_entry_by_reusing_its_id(cast, post, game):
    id = game.tap(1, "two/1")
    post(2, TWO, id=id)
    post(2, undo(id))
    assert [table["score"] for table in cast.host.get(game.path).json()["tables"]] == [
        [2, 0],
        [0, 0],
    ]


def test_the_bell_reaches_other_tables_and_is_taken_back(cast, post, game):
    id = game.tap(1, "bunco/1")
    assert post(2, TWO).json().items() >= {"bell": True, "winner": 1}.items()
    assert post(1, undo(id)).json()["bell"] is False
    assert (
        cast.nobody.get(game.table_path(2)).json().items()
        >= {"bell": False, "winner": None}.items()
    )
    assert post(1, BUNCO).json()["bell"] is True


def test_a_bell_that_another_table_confirmed_outlives_its_entry(cast, post, game):
    id = game.tap(1, "one/2 bunco/1")
    game.tap(2, "two/1 confirm")
    assert post(1, undo(id)).json().items() >= {"bell": True, "winner": 2}.items()
    game.next()
    log = cast.host.get(f"{game.path}file/").json()["rounds"][0]["log"]
    assert [entry["type"] for entry in log] == ["tally", "bell", "tally"]


def test_two_phones_may_both_confirm(post, game):
    game.play_round()
    assert [post(2, {"type": "confirm"}).json()["phase"] for _ in range(2)] == ["confirmed"] * 2


@pytest.mark.parametrize(
    ("entry", "status", "reason"),
    [
        ({"type": "roll", "dice": [1, 2, 3]}, 409, "being scored by tally"),
        ({"type": "roll_off", "dice": [1, 2]}, 409, "must wait for the bell"),
        ({"type": "tally", "score": "wipeout", "seat": 1}, 409, "No roll is a wipeout"),
        ({**TWO, "round": 2}, 409, "Round 2 has not begun"),
        ({**TWO, "round_id": str(uuid4())}, 409, "has not begun"),
        ({"type": "roll", "dice": [1, 2, 7]}, 400, "from 1 to 6, not 7"),
        ({"type": "tally", "score": "bunco", "team": 1}, 400, "seat is missing"),
        ({"type": "undo"}, 400, "id of the entry"),
        ({"type": "bell"}, 400, "not a valid choice"),
        ({"type": "result", "winner": 1}, 400, "not a valid choice"),
    ],
)
def test_a_refused_entry_says_why_and_changes_nothing(cast, post, entry, status, reason, game):
    before = post(2, TWO).json()
    response = post(2, entry)
    assert response.status_code == status
    assert reason in response.json()["detail"]
    assert cast.nobody.get(game.table_path(2)).json() == before


def test_an_entry_for_a_closed_round_is_kept_for_the_host(cast, post, game):
    game.play_round().next()
    id = str(uuid4())
    assert [post(2, TWO, id=id).json()["code"] for _ in range(2)] == ["round_closed"] * 2
    assert LateEntry.objects.get().data == TWO
    assert cast.nobody.get(game.table_path(2)).json()["score"] == [0, 0]
    assert "Late from table 2, round 1" in cast.host.browser.get(f"/manage/e/{game.id}/night/").text


def test_a_pad_asks_who_rolled_only_when_it_matters(cast):
    def choices(**settings):
        pad = cast.nobody.get(cast.night(players=2, **settings).table_path(1)).json()["pad"]
        return [len(key["taps"]) for key in pad["keys"][0]]

    assert (choices(), choices(ghost_credit="nobody")) == ([1, 1, 1, 1], [1, 1, 2, 2])


def test_the_version_check_finds_only_what_a_stream_missed(game):
    sent = {str(game.id): {"night": game.night.version}}
    assert missed_messages(sent) == []
    game.tap(1, "bunco/1")
    events = [(message.part, message.frame.splitlines()[0]) for message in missed_messages(sent)]
    assert events == [("night", "event: bell"), ("1", "event: table")]
