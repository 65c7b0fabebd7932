"""The first draw, and the move from one round's seats to the next.

The steps run from the weakest claim to the strongest, so that a later one may overrule an earlier:
the rotation, sit-outs, pins. Partners are chosen last, within each table, where ghosts can always
be kept apart and last round's partners can always be split.
"""

from collections.abc import Sequence
from random import Random

from games.rules.house import Rotation
from games.rules.partners import Partners
from games.rules.roster import Roster
from games.rules.rotation import next_tables
from games.rules.seating import SEATS, TEAMS, Player, Seating

Room = list[list[Player]]  # The people bound for each table. Ghosts make each up to four.
FEWEST_AT_A_TABLE = 2


def draw(roster: Roster, seed: str) -> Seating:
    """A random first seating, with the ghosts spread over the lowest tables."""
    rng = Random(f"{seed}/1")
    room: Room = [[] for _ in range(roster.tables())]
    return _seat(room, roster, [], rng)


def move(
    history: Sequence[Seating],
    winners: Sequence[int],
    rotation: Rotation,
    roster: Roster,
    seed: str,
) -> Seating:
    """The next seating, from every seating so far and each table's winner in the last one.

    Whoever is in `roster` but was not in the last round has arrived, and the reverse has left.
    """
    last = history[-1]
    room: Room = [[] for _ in last.tables]
    for table, winner in enumerate(winners, 1):
        for team, to in zip(TEAMS, next_tables(rotation, table, len(room), winner), strict=True):
            room[to - 1] += [player for player in last.team(table, team) if player is not None]
    tables = roster.tables(so_far=len(room))
    room = room[:tables] + [[] for _ in range(tables - len(room))]
    return _seat(room, roster, history, Random(f"{seed}/{len(history) + 1}"))


def _seat(room: Room, roster: Roster, history: Sequence[Seating], rng: Random) -> Seating:
    sitting_out = roster.sitting_out(len(room), history, rng)
    playing = set(roster.players) - set(sitting_out)
    room = [[player for player in table if player in playing] for table in room]
    unplaced = playing.difference(*room)
    pins = {
        player: table
        for player, table in roster.pins.items()
        if player in playing and 1 <= table <= len(room)
    }
    _fill_seats(room, rng.sample(sorted(unplaced), len(unplaced)), pins)
    _give_every_team_a_player(room, pins, rng)
    _honour_pins(room, pins, rng)
    partners = Partners.after(history)
    tables = (
        partners.seat(number, [*table, *[None] * (SEATS - len(table))], rng)
        for number, table in enumerate(room, 1)
    )
    return Seating(tuple(tables), tuple(sitting_out))


def _fill_seats(room: Room, players: list[Player], pins: dict[Player, int]) -> None:
    """A pinned player takes a free seat at her own table. The rest go where most are free."""
    for player in sorted(players, key=lambda player: player not in pins):
        if player in pins and len(room[pins[player] - 1]) < SEATS:
            room[pins[player] - 1].append(player)
        else:
            min(room, key=len).append(player)


def _give_every_team_a_player(room: Room, pins: dict[Player, int], rng: Random) -> None:
    """A table with three ghosts borrows someone from the nearest of the fullest tables."""
    for at, table in enumerate(room):
        while len(table) < FEWEST_AT_A_TABLE:
            _, _, fullest = min((-len(each), abs(i - at), i) for i, each in enumerate(room))
            player = _free_to_leave(room, fullest + 1, at + 1, pins, rng)
            room[fullest].remove(player)
            table.append(player)


def _honour_pins(room: Room, pins: dict[Player, int], rng: Random) -> None:
    bound_for = {player: number for number, table in enumerate(room, 1) for player in table}
    for player, home in sorted(pins.items()):
        away = bound_for[player]
        if away != home:
            other = _free_to_leave(room, home, away, pins, rng)
            room[away - 1][room[away - 1].index(player)] = other
            room[home - 1][room[home - 1].index(other)] = player
            bound_for[player], bound_for[other] = home, away


def _free_to_leave(room: Room, table: int, to: int, pins: dict[Player, int], rng: Random) -> Player:
    """Someone at `table` to send to `to`: best one pinned there, else one who is not pinned."""
    players = [player for player in room[table - 1] if pins.get(player) != table]
    rng.shuffle(players)
    return min(players, key=lambda player: (pins.get(player) != to, player in pins))
