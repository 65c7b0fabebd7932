"""Makes the first draw, and the move from one round's seats to the next.

The steps run from the weakest claim to the strongest, so that a later one may overrule an earlier:
the rotation, sit-outs, pins. Partners are chosen last, within each table, where ghosts can always
be kept apart and last round's partners can always be split.
"""

from collections.abc import Sequence
from enum import StrEnum
from itertools import chain, count, repeat
from random import Random

from games.rules.house import HouseRules, Rotation
from games.rules.movement.partners import Partners
from games.rules.movement.roster import Roster
from games.rules.movement.rotation import destinations
from games.rules.seating import SEATS, TEAMS, Chairs, Player, Seating

Room = list[list[Player]]  # The people bound for each table. Ghosts make each up to four.
FEWEST_AT_A_TABLE = 2


class Parties(StrEnum):
    """Says how the first draw treats people who booked together."""

    MIXED = "mixed"
    TOGETHER = "together"
    APART = "apart"


def draw(
    roster: Roster,
    seed: str,
    parties: Sequence[Sequence[Player]] = (),
    how: Parties = Parties.MIXED,
) -> Seating:
    """Return a random first seating, with the ghosts spread over the lowest tables."""
    rng = Random(f"{seed}/1")
    room: Room = [[] for _ in range(roster.tables())]
    sitting_out = roster.sitting_out(len(room), [], rng)
    playing = set(roster.players) - set(sitting_out)
    groups = [[player for player in party if player in playing] for party in parties]
    groups = sorted(rng.sample(groups, len(groups)), key=len, reverse=True)
    if how is Parties.TOGETHER:
        _seat_together(room, groups, len(playing), rng)
    elif how is Parties.APART:
        first = rng.randrange(len(room))
        sizes = _table_sizes(len(room), len(playing))
        turns = [
            at
            for seat in range(SEATS)
            for at in _tables_starting_at(first, len(room))
            if seat < sizes[at]
        ]
        for at, player in zip(turns, chain(*groups), strict=False):
            room[at].append(player)
    return _paired(_filled(room, roster, sitting_out, rng), sitting_out, Partners.after([]), rng)


def move(
    history: Sequence[Seating],
    winners: Sequence[int],
    rotation: HouseRules | Rotation,
    roster: Roster,
    seed: str,
) -> Seating:
    """Return the next seating, from every seating so far and each table's winner in the last.

    Anyone who is in `roster` but was not in the last round has arrived. Anyone who was in that
    round but is not in `roster` has left. `rotation` is the house's rules, or only their rotation.
    """
    rules = rotation if isinstance(rotation, HouseRules) else HouseRules(rotation=rotation)
    rng, last = Random(f"{seed}/{len(history) + 1}"), history[-1]
    room: Room = [[] for _ in last.tables]
    for table, winner in enumerate(winners, 1):
        bound_for = destinations(rules, len(history), table, len(room), winner)
        for team, to in zip(TEAMS, bound_for, strict=True):
            room[to - 1] += [player for player in last.team(table, team) if player is not None]
    room = _resized(room, roster)
    sitting_out = roster.sitting_out(len(room), history, rng)
    partners = Partners.after(history, rules.head_keeps_partners)
    return _paired(_filled(room, roster, sitting_out, rng), sitting_out, partners, rng)


def reseat(
    now: Seating,
    history: Sequence[Seating],
    roster: Roster,
    seed: str,
    rules: HouseRules | None = None,
) -> Seating:
    """Fit a seating that has not been played yet to a changed roster, moving as few as it can."""
    rng = Random(f"{seed}/{len(history) + 1}/again")
    room = _resized([[each for each in table if each is not None] for table in now.tables], roster)
    sitting_out = roster.sitting_out(len(room), history, rng, seated=dict(now.places()))
    partners = Partners.after(history, bool(rules and rules.head_keeps_partners))
    chairs = chain(now.tables, repeat((None,) * SEATS))
    tables = map(partners.refit, _filled(room, roster, sitting_out, rng), chairs, count(1))
    return Seating(tuple(tables), tuple(sitting_out))


def _resized(room: Room, roster: Roster) -> Room:
    tables = roster.tables(so_far=len(room))
    return room[:tables] + [[] for _ in range(tables - len(room))]


def _filled(room: Room, roster: Roster, sitting_out: list[Player], rng: Random) -> list[Chairs]:
    """Return the four at each table, in no order yet."""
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
    _honor_pins(room, pins, rng)
    return [(*table, *[None] * (SEATS - len(table))) for table in room]


def _paired(
    fours: list[Chairs], sitting_out: list[Player], partners: Partners, rng: Random
) -> Seating:
    tables = (partners.seat(number, four, rng) for number, four in enumerate(fours, 1))
    return Seating(tuple(tables), tuple(sitting_out))


def _table_sizes(tables: int, players: int) -> list[int]:
    return [players // tables + (at < players % tables) for at in range(tables)]


def _tables_starting_at(first: int, tables: int) -> list[int]:
    return [(first + step) % tables for step in range(tables)]


def _seat_together(room: Room, parties: list[list[Player]], players: int, rng: Random) -> None:
    """Seat each party at a table with room for it, largest party first.

    One that fits nowhere takes the emptiest table.
    """
    sizes = _table_sizes(len(room), players)
    order = rng.sample(range(len(room)), len(room))
    for party in parties:
        while party:
            free = {at: sizes[at] - len(room[at]) for at in order}
            fitting = [at for at in order if free[at] >= len(party)]
            at = min(fitting, key=free.__getitem__) if fitting else max(order, key=free.__getitem__)
            room[at] += party[: free[at]]
            party = party[free[at] :]


def _fill_seats(room: Room, players: list[Player], pins: dict[Player, int]) -> None:
    """Give each player a free seat: at her own table if pinned, or else where most are free."""
    for player in sorted(players, key=lambda player: player not in pins):
        if player in pins and len(room[pins[player] - 1]) < SEATS:
            room[pins[player] - 1].append(player)
        else:
            min(room, key=len).append(player)


def _give_every_team_a_player(room: Room, pins: dict[Player, int], rng: Random) -> None:
    """Give each table with three ghosts a player from the nearest of the fullest tables."""
    for at, table in enumerate(room):
        while len(table) < FEWEST_AT_A_TABLE:
            _, _, fullest = min((-len(each), abs(i - at), i) for i, each in enumerate(room))
            player = _pick_player_to_move(room, fullest + 1, at + 1, pins, rng)
            room[fullest].remove(player)
            table.append(player)


def _honor_pins(room: Room, pins: dict[Player, int], rng: Random) -> None:
    bound_for = {player: number for number, table in enumerate(room, 1) for player in table}
    for player, home in sorted(pins.items()):
        away = bound_for[player]
        if away != home:
            other = _pick_player_to_move(room, home, away, pins, rng)
            room[away - 1][room[away - 1].index(player)] = other
            room[home - 1][room[home - 1].index(other)] = player
            bound_for[player], bound_for[other] = home, away


def _pick_player_to_move(
    room: Room, table: int, to: int, pins: dict[Player, int], rng: Random
) -> Player:
    """Pick someone at `table` to send to `to`: one pinned there, or else one not pinned."""
    players = [player for player in room[table - 1] if pins.get(player) != table]
    rng.shuffle(players)
    return min(players, key=lambda player: (pins.get(player) != to, player in pins))
