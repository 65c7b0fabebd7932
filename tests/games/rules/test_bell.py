"""Tests the bell, and what tables may do after it."""

from dataclasses import replace

import pytest

from games.rules.errors import RuleError
from games.rules.house import AfterBell, Ringer
from games.rules.table import Phase
from tests.games.rules.dice_words import BAR, BUNNY, TIARA, TOURNAMENT, play

HEAD_RINGS = (1, "bunco/1")


def test_a_lower_table_plays_on_past_21():
    round_ = play(BAR, (2, "111 234 111 123"))
    assert round_.table(2).score == (21, 22)
    assert not round_.bell_rung


def test_the_head_table_rings_at_the_goal_and_not_before():
    twenty = (1, "mini/1 mini/1 mini/3 mini/3")
    assert not play(BAR, twenty).bell_rung
    assert play(BAR, twenty, (1, "one/1")).bell_rung


def test_under_tiara_any_table_rings():
    assert play(TIARA, (3, "111")).bell_rung


def test_when_only_the_host_rings_the_head_table_plays_on():
    round_ = play(replace(BAR, bell=Ringer.HOST), (1, "111 123"))
    assert (round_.bell_rung, round_.table(1).score) == (False, (22, 0))


def test_under_bunny_a_table_stops_itself_without_ringing():
    round_ = play(BUNNY, (2, "111"))
    assert (round_.bell_rung, round_.table(2).winner) == (False, 1)
    with pytest.raises(RuleError, match="stopped when a team reached 21"):
        round_ = play(BUNNY, (2, "111 123"))


def test_a_ringing_table_stops_at_the_goal_even_after_the_bell():
    with pytest.raises(RuleError, match="stopped"):
        play(TIARA, HEAD_RINGS, (2, "bunco/2 one/1"))


def test_a_dice_table_stops_at_the_bell():
    with pytest.raises(RuleError, match="owed no more rolls"):
        play(BAR, (2, "123"), HEAD_RINGS, (2, "123"))


def test_a_table_that_has_not_rolled_is_stopped_too():
    with pytest.raises(RuleError, match="owed no more rolls"):
        play(BAR, HEAD_RINGS, (2, "123"))


def test_the_player_with_the_dice_finishes_a_turn_that_she_had_not_begun():
    owed = ((2, "123 234"), HEAD_RINGS, (2, "112"))
    assert play(TOURNAMENT, *owed).table(2).phase is Phase.OWED
    assert play(TOURNAMENT, *owed, (2, "234")).table(2).winner == 2


def test_everyone_gets_a_first_turn():
    three_turns = (HEAD_RINGS, (2, "123 234 234 234"))
    assert play(BUNNY, *three_turns).table(2).winner is None
    assert play(BUNNY, *three_turns, (2, "234")).table(2).winner == 1


def test_with_both_debts_play_goes_on_until_both_are_met():
    both = replace(BUNNY, after_bell=AfterBell.FINISH_TURN)
    early = play(both, (2, "123 234"), HEAD_RINGS, (2, "234"))
    late = play(both, (2, "123 234 234 234 234"), HEAD_RINGS)
    assert early.table(2).phase is late.table(2).phase is Phase.OWED
    assert play(both, (2, "123 234 234 234 234"), HEAD_RINGS, (2, "234")).table(2).winner == 1


def test_the_goal_cuts_owed_rolls_short():
    assert play(BUNNY, HEAD_RINGS, (2, "234 111")).table(2).phase is Phase.WON


def test_a_tally_table_takes_taps_after_the_bell_until_it_confirms():
    late = ((2, "one/1"), HEAD_RINGS, (2, "two/2"))
    assert play(BAR, *late).table(2).winner == 2
    with pytest.raises(RuleError, match="has confirmed"):
        play(BAR, *late, (2, "confirm two/1"))


def test_a_table_cannot_confirm_before_the_bell():
    with pytest.raises(RuleError, match="bell has not rung"):
        play(BAR, (2, "one/1 confirm"))


def test_the_bell_rings_once():
    assert play(TOURNAMENT, (2, "123"), "bell", (2, "234"), "bell").table(2).phase is Phase.WON


def test_a_round_needs_no_bell_when_every_table_has_stopped():
    rules = replace(BUNNY, bell=Ringer.HOST)
    assert play(rules, (1, "111"), (2, "bunco/2"), tables=2).winners() == [1, 2]
