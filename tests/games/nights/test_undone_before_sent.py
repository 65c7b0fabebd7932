"""Tests entries that a phone undid before it could send them."""

from uuid import uuid4

import pytest

from bookings.reservations.models import Ticket
from games.nights.models import Entry, LateEntry

BUNCO = {"type": "tally", "score": "bunco", "seat": 1}
ID, UNDO_ID = str(uuid4()), str(uuid4())
UNDONE = {"id": ID, "undone_by": UNDO_ID}
UNDO = {"id": UNDO_ID, "type": "undo", "undoes": ID}


@pytest.fixture
def game(cast):
    return cast.night()


@pytest.mark.parametrize(
    "entry", [BUNCO, {"type": "roll", "dice": [1, 1, 1]}, {"type": "totals", "score": [21, 3]}]
)
def test_it_rings_no_bell_and_starts_no_round(cast, game, entry):
    version = game.night.version
    for body in ({**entry, **UNDONE}, {**entry, **UNDONE}, {**entry, "id": ID}, UNDO):
        table = game.send(cast.nobody, 1, **body)
        assert table.items() >= {"score": [0, 0], "bell": False, "started": False}.items()
        assert (table["way"], table["pad"]["cheer"]) == (None, None)
    assert (game.night.version, Entry.objects.count()) == (version, 2)


def test_nor_does_the_point_that_reached_the_goal(cast, game):
    game.tap(1, "mini/1 " * 4)
    table = game.send(cast.nobody, 1, type="tally", score="one", team=1, **UNDONE)
    assert (table["score"], table["bell"]) == ([20, 0], False)


def test_a_confirmation_never_holds(cast, game):
    game.play_round()
    assert game.send(cast.nobody, 2, type="confirm", **UNDONE)["phase"] == "last_taps"


def test_an_entry_whose_answer_was_lost_is_undone_by_its_undo(cast, game):
    game.send(cast.nobody, 1, **BUNCO, id=ID)
    assert game.send(cast.nobody, 1, **BUNCO, **UNDONE)["bell"] is True
    assert game.send(cast.nobody, 1, **UNDO)["bell"] is False


@pytest.mark.parametrize("closed", [True, False])
def test_a_pair_that_went_to_the_host_rings_nothing_when_she_counts_it(cast, game, closed):
    game.send(cast.nobody, 1, type="take_over", phone=str(uuid4()))
    if closed:
        game.play_round().next()
    bells = Entry.objects.filter(table=None).count()
    for body in ({**BUNCO, **UNDONE}, UNDO):
        answer = game.send(cast.nobody, 1, **body, round=1, phone=str(uuid4()))
        assert answer["code"] == "round_closed"
    assert "They count now" in game.at_table(cast.host, game.round(1), 1, "accept")
    assert Entry.objects.filter(table=None).count() == bells
    assert not LateEntry.objects.filter(status="waiting").exists()


@pytest.mark.parametrize(
    "body",
    [
        {**BUNCO, "undone_by": ID},
        {"type": "roll", "on_screen": True},
        {"type": "take_over"},
        {"type": "undo", "undoes": UNDO_ID},
    ],
)
def test_it_is_only_for_what_a_table_can_undo(cast, game, body):
    assert "undone_by" in game.send(cast.nobody, 1, **{**UNDONE, **body})["errors"]


def test_an_id_that_is_in_use_undoes_nothing(cast, game):
    used = game.tap(2, "one/1")
    assert game.send(cast.nobody, 2, **BUNCO, undone_by=used)["score"] == [22, 0]


def test_the_practice_pad_does_the_same(cast):
    cast.event(booked=1)
    path, browser = f"{Ticket.objects.get().get_absolute_url()}practice/", cast.nobody.browser
    state = browser.get(path, headers={"Accept": "application/json"}).json()
    for body in ({**BUNCO, **UNDONE}, UNDO):
        sent = {**body, "round": 1, "round_id": state["round_id"]}
        table = browser.post(state["entries_url"], sent, content_type="application/json").json()
        assert (table["score"], table["bell"]) == ([0, 0], False)
