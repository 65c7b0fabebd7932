"""Works out the table that each team moves to."""

from games.rules.house import Rotation


def next_tables(rotation: Rotation, table: int, tables: int, winner: int) -> tuple[int, int]:
    """Return where team 1 and team 2 of `table` go, in a room of `tables`."""
    up, down, onward = max(table - 1, 1), min(table + 1, tables), table % tables + 1
    winners, losers = {
        Rotation.CLASSIC: (up, tables if table == 1 else table),
        Rotation.LADDER: (up, down),
        Rotation.WINNERS_RING: (onward, table),
        Rotation.LOSERS_RING: (table, onward),
    }[rotation]
    return (winners, losers) if winner == 1 else (losers, winners)
