"""Plays rounds with simulated dice."""

from collections.abc import Iterator
from random import Random

from games.rules.dice import Outcome
from games.rules.entries import DICE, Bell, Entry, Roll, RollOff
from games.rules.house import Ringer
from games.rules.log import Line, Log
from games.rules.round import Round
from games.rules.table import Phase, Table, Way

ROLLS_BEFORE_THE_HOST_RINGS = 50  # For each table: about as long as a round to 21.


def play_round(start: Round, rng: Random) -> Log:
    """Roll until every table has a winner, and return the round's log."""
    log = Log.of(start)
    for line, _ in steps(start, rng):
        log = log.add(line)
    return log


def steps(
    round_: Round, rng: Random, rolls_by_timer: int | None = None
) -> Iterator[tuple[Line, Round]]:
    """Roll at one random table after another until each has a winner.

    It yields each line, with the round as that line leaves it. A timer rings once each table has
    had about `rolls_by_timer` rolls.
    """
    waiting, rolls = list(round_.tables), 0
    host_rings = bool(rolls_by_timer) or round_.rules.bell is Ringer.HOST
    last_roll = (rolls_by_timer or ROLLS_BEFORE_THE_HOST_RINGS) * len(round_.tables)
    while waiting:
        rung = round_.bell_rung
        if host_rings and not rung and rolls >= last_roll:
            line = Line(Bell())
        else:
            number = rng.choice(waiting)
            line = Line(_next_entry(round_.table(number), rng), number)
        round_, rolls = round_.enter(line.entry, line.table), rolls + 1
        if round_.bell_rung != rung or round_.table(line.table).winner:
            waiting = [number for number in waiting if not round_.table(number).winner]
        yield line, round_


def roll_dice(count: int, rng: Random) -> tuple[int, ...]:
    return tuple(rng.randint(1, 6) for _ in range(count))


def _next_entry(table: Table, rng: Random) -> Entry:
    owed_first_roll = table.way is not Way.TALLY and table.turns < table.last_turn
    if table.phase is Phase.TIED and (table.stopped or not owed_first_roll):
        return RollOff.of(roll_dice(2, rng))
    roll = Roll(roll_dice(DICE, rng))
    if table.rules.grab_points and table.outcome_of(roll) is Outcome.BUNCO:
        ours = sum(rng.getrandbits(1) for _die in range(DICE))
        return Roll(roll.dice, (ours, DICE - ours))
    return roll
