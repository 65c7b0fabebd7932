"""Works out the table that each team moves to."""

from games.rules.house import HouseRules, RingDirection, Rotation


def destinations(
    rules: HouseRules, round_number: int, table: int, tables: int, winner: int
) -> tuple[int, int]:
    """Return where team 1 and team 2 of `table` sit after this round, which may end in no move."""
    if not rules.moves_after(round_number):
        return table, table
    return next_tables(rules.rotation, table, tables, winner, rules.ring_direction)


def next_tables(
    rotation: Rotation,
    table: int,
    tables: int,
    winner: int,
    direction: RingDirection = RingDirection.DOWN,
) -> tuple[int, int]:
    """Return where team 1 and team 2 of `table` go when teams move, in a room of `tables`."""
    up, down = max(table - 1, 1), min(table + 1, tables)
    onward = (table if direction is RingDirection.DOWN else table - 2) % tables + 1
    winners, losers = {
        Rotation.CLASSIC: (up, tables if table == 1 else table),
        Rotation.LADDER: (up, down),
        Rotation.WINNERS_RING: (onward, table),
        Rotation.LOSERS_RING: (table, onward),
    }[rotation]
    return (winners, losers) if winner == 1 else (losers, winners)
