"""Builds the messages of a night's live channel."""

from core.live.messages import Message
from games.nights.display.pad import pad_state
from games.nights.display.state import night_state, table_state
from games.nights.display.types import TableMessage
from games.nights.house import House
from games.nights.models import Night
from games.nights.storage.entries import bell_has_rung
from games.nights.storage.room import TableInPlay

NIGHT = "night"
BELL = "bell"


def night_message(night: Night, event: str | None = None) -> Message:
    """Return the message that carries the night's state, including its bell and clock."""
    bell = night.current is not None and bell_has_rung(night.current)
    state = night_state(night, House.stored(night.rules), bell)
    event = event or (BELL if bell and night.is_playing else NIGHT)
    return Message.of(str(night.pk), NIGHT, night.version, event, state)


def table_message(table: TableInPlay) -> Message:
    """Return the message that carries a table's state and what its pad shows."""
    state: TableMessage = {**table_state(table), "pad": pad_state(table)}
    channel = str(table.room.night.pk)
    return Message.of(channel, str(table.row.number), table.row.version, "table", state)
