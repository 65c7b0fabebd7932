"""Tests a bell that outlives the entry that rang it."""

from itertools import permutations

import pytest

from games.nights.storage.overview import Overview
from games.nights.storage.room import Room


def undo(cast, game, table, id):
    return game.send(cast.nobody, table, type="undo", undoes=id)


def what_screens_say(cast, game):
    return [
        cast.host.sees(f"/manage/e/{game.id}/night/"),
        cast.nobody.sees(cast.host.get(game.path).json()["screen_url"]),
        cast.nobody.get(game.table_path(1)).json()["pad"]["stage"]["detail"],
    ]


def summaries_are_right(game):
    summed, replayed = Overview.of(game.night).tables, Room.load(game.night).tables
    return [each.state for each in summed] == [each.state for each in replayed]


@pytest.mark.parametrize("order", list(permutations([1, 2, 3, 4]))[::5])
def test_it_goes_with_whichever_undo_comes_last(cast, order):
    game = cast.night(16, after_bell="finish_turn")
    words = {1: "bunco/1", 2: "two/1 confirm", 3: "off/35", 4: "123"}
    ids = {table: game.tap(table, each) for table, each in words.items()}
    assert [undo(cast, game, at, ids[at])["bell"] for at in order] == [True, True, True, False]
    assert summaries_are_right(game)


@pytest.mark.parametrize(
    ("since", "said"),
    [
        ("two/1 confirm", "Table 2 has confirmed."),
        ("off/35", "Table 2 has rolled off a tie."),
        ("123", "Table 2 has rolled since the bell."),
    ],
)
def test_the_screens_say_what_holds_it(cast, since, said):
    game = cast.night(after_bell="finish_turn")
    bunco, holder = game.tap(1, "bunco/1"), game.tap(2, since)
    assert not any("bell stands" in each for each in what_screens_say(cast, game))
    assert said in undo(cast, game, 1, bunco)["pad"]["stage"]["detail"]
    assert all(said in each for each in what_screens_say(cast, game))
    undo(cast, game, 2, holder)
    assert not any("bell stands" in each for each in what_screens_say(cast, game))


@pytest.mark.parametrize("step", ["undo", "winner"])
def test_it_goes_when_the_host_corrects_what_held_it(cast, step):
    game = cast.night()
    bunco, holder = game.tap(1, "bunco/1"), game.tap(2, "two/1 confirm")
    undo(cast, game, 1, bunco)
    if step == "undo":
        cast.host.api("DELETE", f"{game.path}rounds/1/tables/2/entries/{holder}/")
    else:
        game.at_table(cast.host, game.round(1), 2, "winner", winner=2)
    assert cast.host.get(game.path).json()["bell"] is False


def test_it_stands_when_the_host_only_corrects_the_table_that_rang(cast):
    game = cast.night()
    game.tap(1, "bunco/1")
    game.at_table(cast.host, game.round(1), 1, "winner", winner=2)
    holder = game.tap(2, "two/1 confirm")
    assert not any("bell stands" in each for each in what_screens_say(cast, game))
    assert undo(cast, game, 2, holder)["bell"] is True


def test_the_hosts_bell_outlasts_every_undo(cast):
    game = cast.night()
    game.press(cast.host, "bell")
    assert undo(cast, game, 2, game.tap(2, "two/1 confirm"))["bell"] is True


def test_the_host_can_always_take_it_back(cast):
    game = cast.night(20, after_bell="finish_turn")
    words = ["two/2 bunco/1 confirm", "two/1 confirm", "off/33 off/35", "123 234 confirm", "one/1"]
    for table, each in enumerate(words, 1):
        game.tap(table, each)
    game.at_table(cast.host, game.round(1), 5, "winner", winner=1)
    for _ in range(2):
        game.press(cast.host, "take_back_bell")
    night = cast.host.get(game.path).json()
    assert night["bell"] is False
    assert [each["score"] for each in night["tables"]] == [[0, 2], [2, 0], [0, 0], [1, 0], [1, 0]]
    assert [each["phase"] for each in night["tables"]] == ["playing"] * 4 + ["confirmed"]
    assert game.night.changes.latest("pk").text.endswith("(6) at these tables: 1, 2, 3, 4.")
    assert summaries_are_right(game)

    game.tap(3, "one/1"), game.tap(1, "bunco/2")
    assert summaries_are_right(game)
    game.tap(4, "234"), game.next()
    log = cast.host.get(f"{game.path}file/").json()["rounds"][0]["log"]
    assert [each["score"] for each in log if each["table"] == 1] == ["two", "bunco"]
