"""Builds the messages of a night's live channel.

Each table has three parts, so that a page is sent only what it uses: its whole state for a pad, its
tile for the console and the big screen, and its result for its players' tickets.
"""

from core.live.messages import LAYOUT, Message
from games.nights.display.pad import pad_state
from games.nights.display.props import props_state
from games.nights.display.seat_state import result_state
from games.nights.display.state import night_state, table_state
from games.nights.display.types import NightState, TableMessage, Tile
from games.nights.house import House
from games.nights.models import Night
from games.nights.storage.entries import bell_has_rung
from games.nights.storage.room import TableInPlay

NIGHT = "night"
BELL = "bell"
PROPS = "props"
TILE, RESULT = "tile", "result"


def parts_of(table: int) -> tuple[str, str, str]:
    """Return the names of a table's parts: for its pad, for its tile and for its result."""
    return str(table), f"{TILE}:{table}", f"{RESULT}:{table}"


def night_message(night: Night, event: str | None = None) -> Message:
    """Build the message for what every table shares. By default, a rung bell names the event."""
    bell = night.current is not None and bell_has_rung(night.current)
    state = night_state(night, House.stored(night.rules), bell)
    event = event or (BELL if bell and night.is_playing else NIGHT)
    return Message.of(str(night.pk), NIGHT, night.version, event, state, 0, _timeless(state))


def props_message(night: Night) -> Message:
    """Build the message for who holds each prop. Tickets and screens hear it, and pads do not."""
    state = props_state(night)
    return Message.of(str(night.pk), PROPS, night.holdings_version, PROPS, state, night.layout)


def layout_message(night: Night) -> Message:
    """Build the message that has each process work out its streams' seats and tables again."""
    return Message(str(night.pk), LAYOUT, night.layout, "")


def table_messages(table: TableInPlay) -> tuple[Message, Message, Message]:
    """Build a message for each of a table's parts."""
    return table_message(table), tile_message(table), result_message(table)


def table_message(table: TableInPlay) -> Message:
    """Build the message for a table's pads."""
    night, row = table.room.night, table.row
    state: TableMessage = {**table_state(table), "pad": pad_state(table)}
    return Message.of(
        str(night.pk), str(row.number), row.version, "table", state, night.layout, _timeless(state)
    )


def tile_message(table: TableInPlay) -> Message:
    """Build the message for a table's tile on the console and the big screen."""
    night, row, state = table.room.night, table.row, table.state
    tile: Tile = {
        "number": row.number,
        "version": row.version,
        "round_id": str(table.room.round.pk),
        "score": list(state.score),
        "way": state.way,
        "phase": state.phase,
        "winner": state.winner,
        "buncos": sum(state.buncos),
        "cheer": pad_state(table)["cheer"],
    }
    return Message.of(str(night.pk), f"{TILE}:{row.number}", row.version, "table", tile)


def result_message(table: TableInPlay) -> Message:
    """Build the message for a table's tickets. A stream is sent it only when it has changed."""
    night, row = table.room.night, table.row
    part, state = f"{RESULT}:{row.number}", result_state(table)
    return Message.of(str(night.pk), part, row.version, RESULT, state, night.layout)


def _timeless(state: NightState) -> dict[str, object] | None:
    """Return the state without the time at which it was written, if it has one."""
    return {**state, "clock": {**state["clock"], "now": None}} if state["clock"] else None
