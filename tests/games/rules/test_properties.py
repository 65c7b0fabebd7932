"""Checks what holds for every night, whatever its size, rules and dice."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.cards import round_cards
from games.rules.house import (
    AfterBell,
    GhostCredit,
    HouseRules,
    RingDirection,
    Ringer,
    Rotation,
    Tie,
)
from games.rules.movement.moves import Parties, draw, move, reseat
from games.rules.movement.roster import Roster
from games.rules.movement.rotation import destinations, next_tables
from games.rules.named_rolls import NamedRoll
from games.rules.nightfile import FiledRound, NightFile, read_night, write_night
from games.rules.odds.simulate import play_round
from games.rules.presets import BAR
from games.rules.replay import replay
from games.rules.round import Round
from games.rules.seating import OddNumbers


def names(count):
    return tuple(f"P{number}" for number in range(count))


def check_seats(history, rosters):
    for seating, roster in zip(history, rosters, strict=True):
        check_one_round(seating, roster)
    check_partners_change(history)
    check_sit_outs_are_even(history, rosters)


def check_one_round(seating, roster):
    chairs = [player for table in seating.tables for player in table]
    people = [player for player in chairs if player] + list(seating.sitting_out)
    assert sorted(people) == sorted(roster.players), "everyone is in exactly one place"
    assert all(len(table) == 4 for table in seating.tables)
    assert all((a or c) and (b or d) for a, b, c, d in seating.tables), "ghosts stay apart"
    assert chairs.count(None) < 4
    assert len(seating.sitting_out) < 4
    assert not (seating.sitting_out and None in chairs)
    for player, (table, _) in seating.places():
        if roster.pins.get(player, 999) <= len(seating.tables):
            assert table == roster.pins[player]


def check_partners_change(history):
    for before, after in pairwise(history):
        kept = set(before.partnerships()) & set(after.partnerships())
        assert all(None in pair for pair in kept), "nobody keeps a partner"


def check_sit_outs_are_even(history, rosters):
    all_night = set.intersection(*(set(roster.players) for roster in rosters))
    sat_out = Counter()
    for seating in history:
        sat_out.update(seating.sitting_out)
        counts = [sat_out[player] for player in all_night] or [0]
        assert max(counts) - min(counts) <= 1, "sit-outs are even"


@pytest.mark.parametrize("odd", OddNumbers)
@pytest.mark.parametrize("rotation", Rotation)
def test_every_room_from_2_to_100_players(rotation, odd):
    for count in range(2, 101):
        rng, roster = Random(count), Roster(names(count), odd)
        history = [draw(roster, str(count))]
        for _ in range(14 if count < 20 else 3):
            last = history[-1]
            winners = [rng.randint(1, 2) for _ in last.tables]
            history.append(move(history, winners, rotation, roster, str(count)))
            was = dict(last.places())
            for player, (table, _) in history[-1].places():
                if player in was:
                    came_from, seat = was[player]
                    to = next_tables(rotation, came_from, len(winners), winners[came_from - 1])
                    assert table == to[(seat - 1) % 2], "people follow the rotation"
        check_seats(history, [roster] * len(history))


@settings(max_examples=120)
@given(
    st.integers(2, 12) | st.integers(2, 100),
    st.sampled_from(Rotation),
    st.sampled_from(OddNumbers),
    st.integers(0, 10**6),
)
def test_arrivals_leavers_and_pins(count, rotation, odd, seed):
    rng, pool = Random(seed), names(count + 6)
    pinned = rng.sample(pool, rng.randint(0, 6))
    pins = {player: at // 2 + 1 for at, player in enumerate(pinned)}
    rosters = [Roster(pool[:count], odd, pins)]
    parties = [pool[at : min(at + 3, count)] for at in range(0, count, 3)]
    history = [draw(rosters[0], str(seed), parties, rng.choice(list(Parties)))]
    for _ in range(7):
        here = set(rosters[-1].players) ^ set(rng.sample(pool, rng.choice([0, 0, 1, 2, 5])))
        rosters.append(Roster(tuple(sorted(here)), odd, pins) if len(here) > 1 else rosters[-1])
        winners = [rng.randint(1, 2) for _ in history[-1].tables]
        if rng.random() < 0.5:
            history.append(move(history, winners, rotation, rosters[-1], str(seed)))
        else:  # The news comes after the room has moved.
            moved = move(history, winners, rotation, rosters[-2], str(seed))
            history.append(reseat(moved, history, rosters[-1], str(seed)))
    check_seats(history, rosters)


NAMED = [
    NamedRoll("Run", (1, 2, 3)),
    NamedRoll("Ones", (1, 1, 1)),
    NamedRoll("Box", (2, 2, 2), True),
]
house_rules = st.builds(
    HouseRules,
    targets=st.lists(st.integers(1, 6), min_size=2, max_size=2).map(tuple),
    goal=st.integers(1, 25),
    bunco_points=st.integers(1, 25),
    mini_points=st.integers(0, 6),
    mini_keeps_turn=st.booleans(),
    wipeout=st.booleans(),
    bell=st.sampled_from(Ringer),
    tables_stop_at_goal=st.booleans(),
    after_bell=st.sampled_from(AfterBell),
    everyone_rolls=st.booleans(),
    tie=st.sampled_from(Tie),
    ghost_credit=st.sampled_from(GhostCredit),
    pair_points=st.integers(1, 6),
    grab_points=st.integers(0, 9),
    named_rolls=st.sets(st.sampled_from(NAMED)).map(lambda some: tuple(sorted(some, key=str))),
    head_keeps_partners=st.booleans(),
    move_every=st.integers(1, 3),
    ring_direction=st.sampled_from(RingDirection),
    bunco_rings=st.booleans(),
    wipeout_face=st.integers(1, 6),
)


@pytest.mark.parametrize("rotation", Rotation)
@settings(max_examples=15)
@given(house_rules, st.integers(2, 100), st.sampled_from(OddNumbers), st.integers(0, 10**6))
def test_cards_add_up_to_the_tables_results(rotation, rules, count, odd, seed):
    rules, roster, rng = replace(rules, rotation=rotation), Roster(names(count), odd), Random(seed)
    history, filed, expected = [draw(roster, str(seed))], [], Counter()
    for number in (1, 2):
        seating = history[-1]
        log = play_round(Round.begin(rules, number, range(1, len(seating.tables) + 1)), rng)
        filed.append(FiledRound(seating, tuple(log.for_night_file())))
        assert round_cards(log.round, seating).keys() == dict(seating.places()).keys()
        for table, chairs in zip(log.round.tables.values(), seating.tables, strict=True):
            for at, player in enumerate(chairs):
                if player:
                    expected["wins" if at % 2 + 1 == table.winner else "losses"] += 1
                    expected["head_rounds"] += table.number == 1
                    expected["points"] += table.score[at % 2]
                if player or rules.ghost_credit is GhostCredit.PARTNER:
                    expected.update({kind: each[at] for kind, each in table.counts.items()})
        history.append(move(history, log.round.winners(), rules, roster, str(seed)))
    cards = replay(read_night(write_night(NightFile(BAR, rules, tuple(filed), (), 2))))["cards"]
    counts = (Counter(card.pop("named") | card) for card in cards.values())
    assert sum(counts, Counter()) == +expected


@settings(max_examples=150)
@given(house_rules, st.sampled_from(Rotation), st.integers(1, 8), st.integers(0, 10**6))
def test_teams_move_when_and_where_the_house_says(rules, rotation, tables, seed):
    rules, roster, rng = replace(rules, rotation=rotation), Roster(names(tables * 4)), Random(seed)
    history = [draw(roster, str(seed))]
    for number in range(1, 7):
        last, winners = history[-1], [rng.randint(1, 2) for _ in range(tables)]
        history.append(now := move(history, winners, rules, roster, str(seed)))
        check_one_round(now, roster)
        is_at = {player: table for player, (table, _seat) in now.places()}
        for player, (table, seat) in last.places():
            to = destinations(rules, number, table, tables, winners[table - 1])[(seat - 1) % 2]
            assert is_at[player] == (table if number % rules.move_every else to)
        kept = set(last.partnerships()) & set(now.partnerships())
        at_the_head = {frozenset(now.team(1, team)) for team in (1, 2)}
        assert kept == (at_the_head if rules.head_keeps_partners else set())


@settings(max_examples=60)
@given(house_rules, st.integers(0, 10**6))
def test_naming_rolls_changes_no_score_and_no_turn(rules, seed):
    named, plain = (
        play_round(Round.begin(each, 1, (1, 2)), Random(seed))
        for each in (replace(rules, named_rolls=tuple(NAMED)), replace(rules, named_rolls=()))
    )
    assert named.lines == plain.lines
    assert named.round.winners() == plain.round.winners()
