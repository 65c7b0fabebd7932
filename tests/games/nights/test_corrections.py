"""Tests the host's corrections."""

import re
from uuid import uuid4

import pytest

from core.outbox.runner import run_due
from games.nights.hosting.prop import prop_of
from games.nights.models import Card, LateEntry
from games.nights.storage.room import Room
from games.rules.nightfile import read_night
from games.rules.replay import replay
from league.seasons.models import Standing


def replayed(cast, game):
    return replay(read_night(cast.host.get(f"{game.path}file/").json()))


def correct(cast, round_, number, **fields):
    return cast.host.browser.post(
        f"/manage/round/{round_.pk}/table/{number}/", fields, follow=True
    ).text


def late(cast, game, number, *entries):
    for score, team in entries:
        game.send(cast.nobody, number, type="tally", score=score, team=team, round=1)


def test_naming_the_winner_keeps_buncos_and_any_score_that_agrees(cast):
    game = cast.night()
    game.tap(2, "bunco/2")
    tables = []
    for winner in (2, 1):
        game.at_table(cast.host, game.night.round, 2, "winner", winner=winner)
        tables.append(cast.nobody.get(game.table_path(2)).json())
    assert [(each["winner"], each["score"]) for each in tables] == [(2, [0, 21]), (1, [0, 0])]
    roller = game.name_at(2, 2)
    game.tap(1, "bunco/1")
    assert replayed(cast, game.next())["cards"][roller]["buncos"] == 1


def test_only_the_host_undoes_her_result_and_the_taps_come_back(cast):
    game = cast.night()
    game.tap(2, "two/1")
    game.at_table(cast.host, game.night.round, 2, "winner", winner=2)
    (entry,) = cast.nobody.get(game.table_path(2)).json()["pad"]["entries"]
    assert game.send(cast.nobody, 2, type="undo", undoes=entry["id"])["code"] == "host_only"
    game.at_table(cast.host, game.night.round, 2, "undo", entry=entry["id"])
    assert game.send(cast.nobody, 2, type="tally", score="one", team=1)["score"] == [3, 0]


def test_a_stale_page_does_not_overwrite_what_the_host_has_not_seen(cast):
    game = cast.night()
    game.tap(2, "bunco/1")
    assert "has changed since you looked" in correct(cast, game.round(1), 2, winner=2, seen="0")
    game.play_round().next()
    assert "has changed since" in game.at_table(
        cast.host, game.round(1), 2, "winner", winner=2, seen="0"
    )
    assert replayed(cast, game)["rounds"][0]["tables"][1]["score"] == [23, 0]


def test_days_later_cards_and_standings_follow_but_seats_do_not(cast):
    game = cast.night().play_round()
    loser = game.entrant(2, 2)
    seats = game.next().seats()
    game.play_round().finish()
    wins = Card.objects.get(entrant=loser).wins
    correct(cast, game.round(1), 2, winner=2, **{"score-1": 2, "score-2": 9, "minis-2": 1})
    run_due()
    assert (Card.objects.get(entrant=loser).minis, game.seats()) == (1, seats)
    assert Standing.objects.get(player=loser.player).points == wins + 1
    record = cast.manager.browser.get(f"/manage/e/{game.id}/night/record/").text
    assert all(
        words in record for words in ("Round 1, table 2: was", "2–0", "2–9", "host@example.com")
    )


def test_a_bad_result_is_explained_and_kept_in_the_form(cast):
    round_ = cast.night().play_round().next().round(1)
    assert "Give both scores" in correct(cast, round_, 2, winner=1, **{"score-1": 7})
    page = correct(cast, round_, 2, winner=2, **{"score-1": 88, "score-2": 7})
    assert "The winner has the lower score" in page
    assert 'value="88"' in page
    assert round_.entries.filter(data__type="result").count() == 0


@pytest.mark.parametrize(("score", "winner"), [((7, 9), 2), ((9, 7), 1), ((7, 7), 1)])
def test_the_winner_who_was_left_checked_gives_way_to_new_scores(cast, score, winner):
    round_ = cast.night().play_round().next().round(1)
    correct(cast, round_, 2, winner=1, **{"score-1": score[0], "score-2": score[1]})
    assert round_.entries.get(data__type="result").data["winner"] == winner


def test_a_correction_leaves_the_prop_with_its_holder_while_she_has_a_bunco(cast):
    game = cast.night(preset="bunny")
    game.tap(2, "bunco/2")
    game.tap(1, "bunco/1")
    earlier, holder = game.name_at(2, 2), game.name_at(1, 1)
    game.finish()
    correct(cast, game.round(1), 2, winner=2, **{"buncos-2": 1})
    assert replayed(cast, game)["leaders"]["last_bunco"] == [holder]
    correct(cast, game.round(1), 1, winner=1)
    assert (
        replayed(cast, game)["leaders"]["last_bunco"]
        == list(prop_of(game.night).holders)
        == [earlier]
    )


def test_the_host_names_the_props_holder_until_the_next_bunco(cast):
    game = cast.night(preset="bunny").play_round()
    named = game.entrant(2, 4)
    game.next()
    page = cast.host.browser.post(
        f"/manage/e/{game.id}/night/record/", {"holder": named.pk}, follow=True
    )
    assert f"Bunny: {named.name}" in page.text
    assert replayed(cast, game)["leaders"]["last_bunco"] == [named.name]
    game.tap(2, "one/1")
    cast.host.browser.post(f"/manage/e/{game.id}/night/record/", {"holder": named.pk})
    game.tap(1, "bunco/2")
    assert prop_of(game.finish().night).holders == (game.name_at(1, 2),)


class TestLateEntries:
    def test_count_in_their_own_round_once(self, cast):
        game = cast.night().play_round()
        game.tap(2, "confirm")
        late(cast, game.next(), 2, ("two", 2), ("one", 2))
        for _ in range(2):
            game.at_table(cast.host, game.round(1), 2, "accept")
        assert (
            replayed(cast, game)["rounds"][0]["tables"][1].items()
            >= {"score": [2, 3], "winner": 2}.items()
        )
        assert cast.nobody.get(game.table_path(2)).json()["score"] == [0, 0]

    def test_replace_a_winner_that_the_host_named_without_them(self, cast):
        game = cast.night()
        game.tap(1, "bunco/1")
        game.at_table(cast.host, game.round(1), 2, "winner", winner=2)
        late(cast, game.next(), 2, ("two", 1), ("two", 2))
        game.at_table(cast.host, game.round(1), 2, "accept")
        assert (
            replayed(cast, game)["rounds"][0]["tables"][1].items()
            >= {"score": [2, 2], "winner": 2}.items()
        )

    @pytest.mark.parametrize("also_by_hand", [{}, {"named0-2": 1}])
    def test_that_decide_nothing_add_their_rolls_to_the_hosts_result(self, cast, also_by_hand):
        game = cast.night(8, named_rolls=[{"name": "Traveler", "dice": [2, 2, 2]}])
        round_ = game.round(1)
        correct(cast, round_, 1, winner=1)
        correct(cast, round_, 2, winner=1, **{"buncos-1": 1}, **also_by_hand)
        game.next()
        for seat in (2, 4):
            roll = {"score": "named", "name": "Traveler", "seat": seat}
            game.send(cast.nobody, 2, type="tally", round=1, **roll)
            assert "They count now" in game.at_table(cast.host, round_, 2, "accept")
        state = Room.load(game.night, round_=game.round(1)).log.round.table(2)
        assert (state.winner, state.has_score, state.buncos) == (1, False, (1, 0, 0, 0))
        assert state.named == (("Traveler", (0, 1, 0, 1)),)

    def test_can_reach_the_goal_in_a_round_that_closed_with_no_bell(self, cast):
        game = cast.night(8)
        round_ = game.round(1)
        for number in (1, 2):
            correct(cast, round_, number, winner=2)
        late(cast, game.next(), 1, ("two", 2))
        game.send(cast.nobody, 1, type="tally", score="bunco", seat=2, round=1)
        assert "They count now" in game.at_table(cast.host, round_, 1, "accept")
        head, other = replayed(cast, game)["rounds"][0]["tables"]
        assert (head["score"], head["winner"], other["winner"]) == ([0, 23], 2, 2)
        assert round_.cards.filter(buncos=1).count() == 1
        assert not cast.nobody.get(game.table_path(1)).json()["bell"]

    def test_change_nothing_if_they_would_leave_no_winner_or_break_a_rule(self, cast):
        game = cast.night().play_round().next()
        before = replayed(cast, game)
        late(cast, game, 2, ("two", 2))
        late(cast, game, 1, ("two", 2))
        assert "no winner" in game.at_table(cast.host, game.round(1), 2, "accept")
        assert "stopped when a team reached 21" in game.at_table(
            cast.host, game.round(1), 1, "accept"
        )
        assert replayed(cast, game) == before
        assert LateEntry.objects.filter(status="waiting").count() == 2

    def test_include_those_for_a_table_that_was_settled_in_a_round_still_open(self, cast):
        game, id = cast.night(), str(uuid4())
        game.tap(1, "bunco/1")
        game.at_table(cast.host, game.round(1), 2, "winner", winner=2)
        sent = [
            game.send(cast.nobody, 2, type="tally", score="bunco", seat=1),
            game.send(cast.nobody, 2, type="tally", score="two", team=2, id=id),
            game.send(cast.nobody, 2, type="undo", undoes=id),
        ]
        assert [each["code"] for each in sent] == ["round_closed"] * 3
        game.at_table(cast.host, game.round(1), 2, "accept")
        assert cast.nobody.get(game.table_path(2)).json()["score"] == [21, 0]

    def test_or_that_another_phone_confirmed(self, cast):
        game, keeper = cast.night().play_round(), str(uuid4())
        game.send(cast.nobody, 2, type="confirm", phone=keeper)
        codes = [
            game.send(cast.nobody, 2, type="tally", score="one", team=1, phone=phone)["code"]
            for phone in (keeper, str(uuid4()))
        ]
        assert codes == ["confirmed", "round_closed"]

    def test_tapped_after_the_room_moved_on_are_left_unticked(self, cast):
        game = cast.night().play_round().next()
        for waited in (60, 0):
            game.send(cast.nobody, 2, type="tally", score="one", team=1, round=1, waited=waited)
        page = cast.host.browser.get(f"/manage/e/{game.id}/night/").text
        ticked = re.findall(r'name="ticked" value="(\d+)" checked', page)
        assert "Late from" not in game.at_table(
            cast.host, game.round(1), 2, "accept", ticked=ticked
        )
        assert replayed(cast, game)["rounds"][0]["tables"][1]["score"] == [3, 0]

    def test_can_be_dropped(self, cast):
        game = cast.night().play_round().next()
        late(cast, game, 2, ("two", 2))
        assert "Late from" not in game.at_table(cast.host, game.round(1), 2, "drop")
        assert "dropped late entries" in game.night.changes.latest("pk").text


def test_the_scores_name_the_winners_unless_they_are_level(cast):
    round_ = cast.night().play_round().next().round(1)
    assert "Choose the winners" in correct(cast, round_, 2, **{"score-1": 7, "score-2": 7})
    assert "Choose the winners" in correct(cast, round_, 2)
    correct(cast, round_, 2, **{"score-1": 14, "score-2": 30})
    assert round_.entries.get(data__type="result").data["winner"] == 2
