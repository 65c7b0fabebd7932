"""Tests the first draw, and how players move between rounds."""

import pytest

from games.rules.errors import RuleError
from games.rules.house import Rotation
from games.rules.movement.moves import Parties, draw, move, reseat
from games.rules.movement.roster import Roster
from games.rules.movement.rotation import next_tables
from games.rules.seating import OddNumbers
from tests.games.rules.dice_words import seated

TWELVE = seated("ABCD", "EFGH", "IJKL")


def after(*history, players=None, odd=OddNumbers.GHOSTS, pins=None, seed="s"):
    """Return the seating after the classic move, with team 1 winning at every table."""
    roster = Roster(tuple(players or history[-1].players), odd, pins or {})
    return move(history, [1] * len(history[-1].tables), Rotation.CLASSIC, roster, seed)


def groups(seating):
    return ["".join(sorted(each or "." for each in table)) for table in seating.tables]


@pytest.mark.parametrize(
    ("rotation", "winners", "losers"),
    [
        (Rotation.CLASSIC, [1, 1, 2, 3], [4, 2, 3, 4]),
        (Rotation.LADDER, [1, 1, 2, 3], [2, 3, 4, 4]),
        (Rotation.WINNERS_RING, [2, 3, 4, 1], [1, 2, 3, 4]),
        (Rotation.LOSERS_RING, [1, 2, 3, 4], [2, 3, 4, 1]),
    ],
)
def test_where_teams_go(rotation, winners, losers):
    moves = [next_tables(rotation, table, 4, winner=2) for table in (1, 2, 3, 4)]
    assert moves == list(zip(losers, winners, strict=True))


@pytest.mark.parametrize("seed", "abcde")
def test_a_staying_team_keeps_one_of_its_chairs(seed):
    kept = dict(set(after(TWELVE, seed=seed).places()) & set(TWELVE.places()))
    assert [len(kept.keys() & set(team)) for team in ("AC", "FH", "JL")] == [1, 1, 1]


@pytest.mark.parametrize("seed", "abcde")
def test_of_two_pairings_the_one_that_repeats_less_is_taken(seed):
    assert frozenset("AD") in set(after(seated("ACBD"), seated("ABCD"), seed=seed).partnerships())


def test_the_first_draw_follows_its_seed_and_puts_ghosts_at_the_lowest_tables():
    roster = Roster(tuple("ABCDEFGHIJKLMN"))
    assert draw(roster, "one") == draw(roster, "one") != draw(roster, "two")
    assert [table.count(None) for table in draw(roster, "one").tables] == [0, 0, 1, 1]


def test_a_late_player_takes_a_ghosts_seat():
    assert groups(after(seated("ABCD", "EFG."), players="ABCDEFGZ")) == ["ACEG", "BDFZ"]


def test_a_late_player_joins_the_sit_outs():
    seating = after(TWELVE, players="ABCDEFGHIJKLZ", odd=OddNumbers.SIT_OUT)
    assert (seating.sitting_out, groups(seating)) == (("Z",), groups(after(TWELVE)))


def test_a_late_player_has_no_sit_outs_to_make_up():
    history = [seated("ABCD", out="E")]
    for players in ["ABCDE"] * 14 + ["ABCDEZ"] * 6:
        history.append(after(*history, players=players, odd=OddNumbers.SIT_OUT))
    assert sum("Z" in seating.sitting_out for seating in history) == 2


def test_a_table_added_for_a_late_player_takes_one_person_from_the_bottom_table():
    tables = groups(after(TWELVE, players="ABCDEFGHIJKLZ"))
    assert tables[:2] == groups(after(TWELVE))[:2]
    assert [table.count(".") for table in tables] == [0, 0, 1, 2]


def test_a_leavers_seat_goes_to_someone_sitting_out_or_else_a_ghost():
    assert groups(after(seated("ABCD", out="E"), players="BCDE", odd=OddNumbers.SIT_OUT)) == [
        "BCDE"
    ]
    assert groups(after(seated("ABCD", "EFGH"), players="BCDEFGH")) == [".CEG", "BDFH"]


def test_with_four_ghosts_the_bottom_table_is_dropped():
    assert groups(after(seated("ABC.", "E.GH", "IJK."), players="ABCEGHIK")) == ["ACEG", "BHIK"]


def test_a_pinned_player_swaps_with_someone_bound_for_her_table():
    plain, pinned = groups(after(TWELVE)), groups(after(TWELVE, pins={"I": 3}))
    assert "I" in pinned[2]
    assert [len(set(one) - set(other)) for one, other in zip(plain, pinned, strict=True)] == [
        0,
        1,
        1,
    ]


def test_at_most_two_are_pinned_to_a_table():
    with pytest.raises(RuleError, match="table 2: At most two"):
        Roster(tuple("ABCDEFGH"), pins={"A": 2, "B": 2, "C": 2})


def test_two_players_are_enough_and_one_is_not():
    assert groups(draw(Roster(("A", "B"), OddNumbers.SIT_OUT), "s")) == ["..AB"]
    with pytest.raises(RuleError, match="at least two"):
        Roster(("A",))


def test_the_host_swaps_players_seats_and_sit_outs():
    seating = seated("ABCD", "E.GH", out="Z")
    assert seating.swap("A", "G") == seated("GBCD", "E.AH", out="Z")
    assert seating.swap("A", (2, 2)) == seated(".BCD", "EAGH", out="Z")
    assert seating.swap("Z", "B") == seated("AZCD", "E.GH", out="B")


def test_a_swap_that_would_pair_two_ghosts_is_refused():
    with pytest.raises(RuleError, match="table 1: Two ghosts"):
        seated("A.CD", "E.GH").swap("D", (2, 2))


def test_reseating_for_a_late_player_moves_nobody_else():
    now, roster = seated("ABCD", "E.GH"), Roster(tuple("ABCDEGHZ"))
    assert reseat(now, [], roster, "s") == seated("ABCD", "EZGH")


def test_reseating_for_a_leaver_gives_her_chair_to_someone_sitting_out():
    now = seated("ABCD", "EFGH", out="YZ")
    after = reseat(now, [], Roster(tuple("ABCDEGHYZ"), OddNumbers.SIT_OUT), "s")
    assert after in (seated("ABCD", "EYGH", out="Z"), seated("ABCD", "EZGH", out="Y"))


def test_reseating_parts_two_ghosts():
    (table,) = reseat(seated("A.CD"), [], Roster(tuple("AC")), "s").tables
    assert sorted(table[0::2], key=bool)[0] is sorted(table[1::2], key=bool)[0] is None


@pytest.mark.parametrize("seed", "abcdef")
@pytest.mark.parametrize(
    ("how", "tables"), [(Parties.TOGETHER, [2, 1, 1, 1]), (Parties.APART, [4, 3, 2, 2])]
)
def test_parties_start_together_or_apart(seed, how, tables):
    parties = ["ABCDE", "FGH", "IJ", "KL", "M", "N"]
    places = dict(draw(Roster(tuple("".join(parties))), seed, parties, how).places())
    assert [len({places[each][0] for each in party}) for party in parties[:4]] == tables
