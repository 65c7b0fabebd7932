"""A night's only table goes from round to round with its key alone."""

import pytest

from core.audit.models import ready_to_read
from core.outbox.runner import run_due
from games.nights.hosting.attendance import choose_odd_numbers
from games.nights.hosting.corrections import give_result
from games.rules.seating import OddNumbers


@pytest.fixture
def game(cast):
    return cast.night(4, targets=[1, 2])


def won(cast, game):
    game.tap(1, "bunco/1")
    return game.send(cast.nobody, 1, type="confirm")


def step(cast, game, way, seen, number=1):
    body = {name: seen[name] for name in ("round", "round_id", "version") if name in seen}
    return cast.nobody.post(f"{game.table_path(number)}{way}/", body).json()


def test_it_goes_on_once_however_often_it_asks(cast, game):
    seen = won(cast, game)
    assert seen["pad"]["onward"]["button"] == "Start round 2"
    assert [step(cast, game, "next", seen)["round"] for _phone in range(3)] == [2, 2, 2]
    said = [each.text for each in ready_to_read(game.night.changes.all())]
    assert said.count("The table closed round 1 on its pad.") == 1


def test_after_the_last_round_it_ends_the_night_and_sees_the_prizes(cast, game):
    prizes = f"{game.table(1).get_absolute_url()}prizes/"
    assert cast.nobody.browser.get(prizes).url == game.table(1).get_absolute_url()
    step(cast, game, "next", won(cast, game))
    seen = won(cast, game)
    assert [step(cast, game, "next", seen)["status"] for _phone in range(2)] == ["finished"] * 2
    run_due()
    page = cast.nobody.sees(prizes)
    assert "Most wins" in page
    assert "Roll off on screen" not in page
    assert game.name_at(1, 1) not in page
    assert "Change this award" in cast.host.sees(prizes)


def test_it_must_have_confirmed_the_score_that_it_saw(cast, game):
    game.tap(1, "bunco/1")
    assert step(cast, game, "next", {"round": 1})["code"] == "not_confirmed"
    seen = game.send(cast.nobody, 1, type="confirm")
    give_result(game.night.round, 1, 2, by=cast.host.user)
    assert step(cast, game, "next", seen)["code"] == "changed"
    assert game.night.round.number == 1


def test_a_late_repeat_does_not_close_a_round_that_was_gone_back_to(cast, game):
    first = won(cast, game)
    second = step(cast, game, "next", first)
    assert second["pad"]["onward"]["back"] == "Back to round 1"
    assert [step(cast, game, "take-back", second)["round"] for _phone in range(2)] == [1, 1]
    assert step(cast, game, "next", first)["code"] == "changed"
    assert game.night.round.number == 1


def test_it_cannot_take_back_the_start_or_a_round_that_has_started(cast, game):
    assert step(cast, game, "take-back", {"round": 1})["code"] == "host_only"
    step(cast, game, "next", won(cast, game))
    game.tap(1, "one/1")
    assert step(cast, game, "take-back", {"round": 2})["code"] == "host_only"
    assert game.night.round.number == 2


def test_a_table_in_a_larger_room_changes_no_round(cast):
    game = cast.night(8).play_round()
    for number in (1, 2):
        seen = game.send(cast.nobody, number, type="confirm")
        assert "onward" not in seen["pad"]
        assert step(cast, game, "next", seen, number)["code"] == "host_only"
    game.next()
    assert step(cast, game, "take-back", {"round": 2})["code"] == "host_only"


def test_a_table_that_was_taken_out_of_play_changes_no_round(cast):
    game = cast.night(6)
    for choice in (OddNumbers.GHOSTS, OddNumbers.SIT_OUT):
        choose_odd_numbers(game.night, choice, by=cast.host.user)
    won(cast, game)
    assert step(cast, game, "next", {"round": 1}, number=2)["code"] == "host_only"


def test_the_next_round_says_who_moves_and_who_sits_out(cast):
    game = cast.night(5)
    choose_odd_numbers(game.night, OddNumbers.SIT_OUT, by=cast.host.user)
    comes_in = game.night.round.seats.get(table=None).entrant.public_name
    detail = step(cast, game, "next", won(cast, game))["pad"]["before_start"]["detail"]
    moving, resting = detail.split("new seat")
    assert comes_in in moving
    assert f"{game.night.round.seats.get(table=None).entrant.public_name} sits out." in resting


def test_those_who_move_are_called_by_the_names_that_tell_them_apart(cast):
    game = cast.night(5)
    choose_odd_numbers(game.night, OddNumbers.SIT_OUT, by=cast.host.user)
    comes_in = game.night.round.seats.get(table=None).entrant_id
    game.night.entrants.filter(pk=comes_in).update(distinct_name="Mary Sm.")
    detail = step(cast, game, "next", won(cast, game))["pad"]["before_start"]["detail"]
    assert "Mary Sm." in detail.split("new seat")[0]
