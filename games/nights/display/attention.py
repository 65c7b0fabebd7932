"""Works out which tables need the host."""

from datetime import datetime, timedelta
from enum import StrEnum
from math import ceil

from django.utils import timezone
from django.utils.translation import gettext as _

from games.nights.storage.room import Room, TableInPlay
from games.rules.table import Phase

# A table taps about every 8 seconds, so this much silence is a dead phone or a forgotten pad.
QUIET_AFTER = timedelta(seconds=75)
SHORTEST_WAIT_FOR_QUIET = timedelta(seconds=10)


class Need(StrEnum):
    """Says what a table needs from the host. The most pressing comes first."""

    TIED = "tied"
    QUIET = "quiet"
    UNCONFIRMED = "unconfirmed"
    PLAYING = "playing"
    CONFIRMED = "confirmed"

    @property
    def badge_class(self) -> str:
        """Return the CSS class that colors this need's badge, if it has a color."""
        return {Need.TIED: "gold", Need.QUIET: "bad", Need.CONFIRMED: "good"}.get(self, "")


def need_label(need: Need, round_started: bool) -> str:
    """Return the words on a need's badge."""
    match need:
        case Need.TIED:
            return _("Tied")
        case Need.QUIET:
            return _("Gone quiet")
        case Need.UNCONFIRMED:
            return _("Not confirmed")
        case Need.PLAYING:
            return _("Playing") if round_started else _("Seating")
        case Need.CONFIRMED:
            return _("Confirmed")


def need_of(table: TableInPlay, now: datetime) -> Need:
    """Return what the table needs from the host at this moment."""
    if table.state.is_done:
        return Need.CONFIRMED
    if table.state.phase is Phase.TIED:
        return Need.TIED if table.has_entries else Need.QUIET
    started, heard = table.room.round.started_at, table.row.heard_at
    if (
        started
        and not table.room.night.break_until
        and now - max(started, heard or started) > QUIET_AFTER
    ):
        return Need.QUIET
    return Need.UNCONFIRMED if table.state.winner else Need.PLAYING


def by_need(room: Room) -> list[tuple[TableInPlay, Need]]:
    """Return each table with its need, the most pressing first."""
    now, order = timezone.now(), list(Need)
    needs = [(table, need_of(table, now)) for table in room.tables]
    return sorted(needs, key=lambda each: order.index(each[1]))


def asks_for_winner(table: TableInPlay, need: Need) -> bool:
    """Return whether the console offers the host buttons to name this table's winner."""
    return not table.state.winner and (table.room.bell or need is Need.QUIET)


def seconds_until_quiet(needs: list[tuple[TableInPlay, Need]]) -> int:
    """Return how soon a table could go quiet, which no message would announce."""
    now = timezone.now()
    silences = [
        now - max(started, table.row.heard_at or started)
        for table, need in needs
        if need in (Need.PLAYING, Need.UNCONFIRMED) and (started := table.room.round.started_at)
    ]
    left = QUIET_AFTER - max(silences, default=timedelta())
    return ceil(max(left, SHORTEST_WAIT_FOR_QUIET).total_seconds())
