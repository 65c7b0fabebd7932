"""Which tables need the host."""

from datetime import datetime, timedelta
from enum import StrEnum

from django.utils import timezone

from games.nights.storage.room import Room, TableInPlay
from games.rules.table import Phase

# A table taps about every 8 seconds, so this much silence is a dead phone or a forgotten pad.
QUIET_AFTER = timedelta(seconds=75)


class Need(StrEnum):
    """From the most pressing."""

    TIED = "tied"
    QUIET = "quiet"
    UNCONFIRMED = "unconfirmed"
    PLAYING = "playing"
    CONFIRMED = "confirmed"


def need_of(table: TableInPlay, now: datetime) -> Need:
    if table.state.is_done:
        return Need.CONFIRMED
    if table.state.phase is Phase.TIED:
        return Need.TIED if table.lines else Need.QUIET
    started, heard = table.room.round.started_at, table.row.heard_at
    if (
        started
        and not table.room.night.break_until
        and now - max(started, heard or started) > QUIET_AFTER
    ):
        return Need.QUIET
    return Need.UNCONFIRMED if table.state.winner else Need.PLAYING


def by_need(room: Room) -> list[tuple[TableInPlay, Need]]:
    now, order = timezone.now(), list(Need)
    needs = [(table, need_of(table, now)) for table in room.tables]
    return sorted(needs, key=lambda each: order.index(each[1]))
