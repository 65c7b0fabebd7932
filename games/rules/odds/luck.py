"""Works out what the dice give on average, from only as much as was recorded.

However a round ends, each roll is a bunco one time in 216. So the buncos to expect follow from a
count of rolls, of scoring rolls or of points, with no need to know the bell's rules.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import product
from math import exp, lgamma, log

from games.rules.cards import credited
from games.rules.dice import Outcome, outcome_of
from games.rules.entries import DICE, NamedTally, Roll, Tally
from games.rules.house import HouseRules
from games.rules.log import Log
from games.rules.seating import SEATS, Player, Seating, team_of
from games.rules.table import Table, Way

ROLLS = 6**3
SEATS_IN_A_TEAM = 2


@cache
def _outcomes(rules: HouseRules, target: int) -> Counter[Outcome]:
    return Counter(outcome_of(dice, target, rules) for dice in product(range(1, 7), repeat=3))


def buncos_for_points(points: int, rules: HouseRules, target: int) -> float | None:
    """Return the buncos to expect from one seat of a team that scored these points.

    It is None if the round allows wipeouts, which may have hidden any number of points.
    """
    if rules.can_wipe_out(target):
        return None
    for_each_bunco = sum(
        each.points(rules) * ways for each, ways in _outcomes(rules, target).items()
    )
    # Her team gets half the dice of its own buncos, and of as many by the other team.
    for_each_bunco += DICE * rules.grab_points
    return points / for_each_bunco / SEATS_IN_A_TEAM


def expected_buncos(log: Log, seating: Seating) -> dict[Player, float]:
    """Return the buncos to expect in a round, for each player whose table recorded enough."""
    rolls: Counter[tuple[int | None, int]] = Counter()
    tallies: Counter[tuple[int | None, int]] = Counter()
    round_ = log.start
    for line in log.lines:
        if isinstance(line.entry, Roll):
            rolls[line.table, round_.table(line.table).roller] += 1
        elif isinstance(line.entry, Tally | NamedTally):
            has_scored = round_.table(line.table).outcome_of(line.entry) is not Outcome.MISS
            tallies[line.table, line.entry.team] += has_scored
        round_ = round_.enter(line.entry, line.table)
    expected: dict[Player, float] = {}
    for number, chairs in enumerate(seating.tables, 1):
        for seat in range(1, SEATS + 1):
            player = credited(chairs, seat, round_.rules)
            hers = _expected_for_seat(
                round_.table(number), seat, rolls[number, seat], tallies[number, team_of(seat)]
            )
            if player is not None and hers is not None:
                expected[player] = expected.get(player, 0) + hers
    return expected


def _expected_for_seat(table: Table, seat: int, rolls: int, tallies: int) -> float | None:
    if table.way is Way.DICE:
        return rolls / ROLLS
    if table.way is Way.TALLY:
        scoring = ROLLS - _outcomes(table.rules, table.target)[Outcome.MISS]
        return tallies / scoring / SEATS_IN_A_TEAM
    if not table.has_score:
        return None
    return buncos_for_points(table.score[team_of(seat) - 1], table.rules, table.target)


def luck_in_wins(wins: int, losses: int) -> float:
    """Return the share of players who would win fewer of as many rounds. Equals count half."""
    rounds = wins + losses
    ways = lgamma(rounds + 1) - rounds * log(2)
    return _share_below([ways - lgamma(k + 1) - lgamma(rounds - k + 1) for k in range(wins + 1)])


def luck_in_buncos(buncos: int, expected: float) -> float:
    """Return the share of players who would roll fewer buncos. Equals count half.

    Buncos are rare enough to follow a Poisson distribution.
    """
    return _share_below([k * log(expected) - expected - lgamma(k + 1) for k in range(buncos + 1)])


def _share_below(log_chances: Sequence[float]) -> float:
    return min(sum(map(exp, log_chances)) - exp(log_chances[-1]) / 2, 1)
