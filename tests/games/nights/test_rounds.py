"""Tests moving from round to round, and ending the night."""

from dataclasses import asdict
from random import Random

import pytest

from games.nights.house import House
from games.nights.storage.cards import night_cards
from games.rules.entries import write_entry
from games.rules.nightfile import read_night
from games.rules.odds.simulate import play_round
from games.rules.presets import PRESETS
from games.rules.replay import replay
from games.rules.round import Round


def close(cast, game, number):
    return cast.host.post(f"{game.path}next/", {"round": number})


def test_next_moves_the_room_and_a_repeat_changes_nothing(cast):
    game = cast.night().play_round()
    keys, winner = [game.table(1).key, game.table(2).key], game.name_at(2, 1)
    night = close(cast, game, 1).json()
    assert night.items() >= {"round": 2, "target": 2, "bell": False}.items()
    assert [table["key"] for table in night["tables"]] == keys
    assert {"name": winner} in night["tables"][0]["seats"]
    assert close(cast, game, 1).json() == night
    assert close(cast, game, 3).json()["code"] == "no_such_round"


@pytest.mark.parametrize("step", ["next/", "finish/"])
def test_a_round_does_not_close_without_every_winner(cast, step):
    game = cast.night(players=12)
    game.tap(1, "bunco/1")
    problem = cast.host.post(game.path + step, {"round": 1}).json()
    assert (problem["status"], problem["code"]) == (409, "no_winner")
    assert "Tables 2, 3 have no winner" in problem["detail"]
    assert cast.host.get(game.path).json().items() >= {"round": 1, "status": "playing"}.items()


def test_there_is_no_round_after_the_last(cast):
    game = cast.night(targets=[6]).play_round()
    assert close(cast, game, 1).json()["code"] == "no_more_rounds"


def test_finishing_drops_a_round_with_no_entry_and_is_harmless_twice(cast):
    game = cast.night().play_round().next()
    first, again = (cast.host.post(f"{game.path}finish/").json() for _ in range(2))
    assert first == again
    assert (first["status"], first["round"]) == ("finished", 1)
    assert len(cast.host.get(f"{game.path}file/").json()["rounds"]) == 1


def test_a_night_can_end_before_any_play(cast):
    game = cast.night().finish()
    assert cast.host.get(f"{game.path}file/").json()["rounds"] == []
    assert cast.host.browser.get(f"/manage/e/{game.id}/night/").text.count("Unclaimed") == 2


def test_the_hosts_bell_names_its_round(cast):
    game = cast.night(bell="host")
    game.tap(1, "one/1")
    game.tap(2, "one/1")
    assert cast.host.post(f"{game.path}bell/", {"round": 1}).json()["bell"] is True
    game.next()
    assert cast.host.post(f"{game.path}bell/", {"round": 1}).json()["code"] == "round_closed"


@pytest.mark.parametrize("preset", PRESETS)
def test_the_sites_cards_are_those_of_its_night_file(cast, preset):
    game, rng = (
        cast.night(
            players=14 if preset == "tiara" else 7,
            preset=preset,
            sets=1,
            targets=[2, 1],
            wipeout=True,
        ),
        Random(preset),
    )
    rules, tables = House.of(game.event).rules, range(1, game.night.round.table_count + 1)
    for number in (1, 2):
        for line in play_round(Round.begin(rules, number, tables), rng).for_night_file():
            game.tap(line.table, write_entry(line.entry))
        (game.next if number == 1 else game.finish)()
    scored = replay(read_night(cast.host.get(f"{game.path}file/").json()))
    assert scored["cards"] == {
        each.entrant.name: asdict(each.card) for each in night_cards(game.night)
    }
    assert len(scored["rounds"]) == 2
