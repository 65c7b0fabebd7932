"""Rounds played with simulated dice."""

from random import Random

from games.rules.entries import Bell, Entry, Roll, RollOff
from games.rules.house import Ringer
from games.rules.log import Line, Log
from games.rules.round import Round
from games.rules.table import Phase, Table, Way

ROLLS_BEFORE_THE_HOST_RINGS = 50  # For each table: about as long as a round to 21.


def play_round(start: Round, rng: Random) -> Log:
    """Roll at one random table after another until each has a winner."""
    log = Log.of(start)
    host_rings_at = ROLLS_BEFORE_THE_HOST_RINGS * len(start.tables)
    while waiting := [table for table in log.round.tables.values() if not table.winner]:
        host_rings = start.rules.bell is Ringer.HOST and len(log.lines) >= host_rings_at
        if host_rings and not log.round.bell_rung:
            log = log.add(Line(Bell()))
        else:
            table = rng.choice(waiting)
            log = log.add(Line(_next_entry(table, rng), table.number))
    return log


def _next_entry(table: Table, rng: Random) -> Entry:
    owed_first_roll = table.way is not Way.TALLY and table.turns < table.last_turn
    if table.phase is Phase.TIED and not owed_first_roll:
        return RollOff.of((rng.randint(1, 6), rng.randint(1, 6)))
    return Roll((rng.randint(1, 6), rng.randint(1, 6), rng.randint(1, 6)))
