"""Works out the host's next step in a round."""

from typing import Literal

from games.nights.storage.room import Room

NextStep = Literal["end_break", "start_round", "ring_bell", "close_round"]


def without_a_winner(room: Room) -> list[int]:
    """Return the numbers of the tables that have no winner yet."""
    return [table.row.number for table in room.tables if not table.state.winner]


def next_step(room: Room) -> NextStep:
    """Return what the host's main button does."""
    if room.night.break_until:
        return "end_break"
    if room.bell or not without_a_winner(room):
        return "close_round"
    return "ring_bell" if room.started else "start_round"
