"""Remembers each table as its last tap left it, so that its next tap need not read it again.

A memory is used only under the table's lock, and only while the table's row and the night's version
are as that tap left them. Whatever changes a table's entries, seats or bell changes one of those.
"""

from datetime import datetime
from functools import partial
from threading import Lock
from typing import NamedTuple

from django.db import transaction

from games.nights.house import House
from games.nights.models import Night, Table
from games.nights.storage.room import Chair, Room, TableInPlay
from games.rules.log import Log

MOST_TABLES = 1000


class _Memory(NamedTuple):
    stamp: tuple[int, datetime | None, int]
    house: House
    log: Log
    chairs: list[Chair | None]


_memories: dict[str, _Memory] = {}  # By the table's key, the oldest first.
_changing = Lock()


def load_locked_table(night: Night, row: Table) -> Room:
    """Return the round in play at one table, from memory if nothing has changed since."""
    memory = _memories.get(row.key)
    if memory is None or memory.stamp != _stamp(night, row):
        return Room.load(night, row)
    chairs = {row.number: memory.chairs}
    return Room(night, night.round, memory.house, memory.log, [row], known_chairs=chairs)


def remember(table: TableInPlay) -> None:
    """Remember a table that has just been saved, once that is committed."""
    room = table.room
    memory = _Memory(_stamp(room.night, table.row), room.house, room.log, table.chairs)
    transaction.on_commit(partial(_keep, table.row.key, memory))


def _keep(key: str, memory: _Memory) -> None:
    with _changing:
        _memories.pop(key, None)
        _memories[key] = memory
        if len(_memories) > MOST_TABLES:
            del _memories[next(iter(_memories))]


def _stamp(night: Night, row: Table) -> tuple[int, datetime | None, int]:
    """Return what changes with the table. A restored database repeats versions, but not times."""
    return row.version, row.heard_at, night.version
