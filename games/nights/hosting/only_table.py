"""Lets the only table of a night go from round to round with no host.

Its key already decides every result of such a night, and nobody else is waiting for the round.
"""

from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from core.audit.recording import record
from core.refusal import Refused
from games.nights.hosting import result_actions
from games.nights.hosting.rounds import move_on, take_back_round
from games.nights.models import Table
from games.nights.storage.locks import lock_table
from games.nights.storage.queries import played_rounds
from games.nights.storage.room import Room, TableInPlay
from games.rules.seating import HEAD_TABLE


class Seen(NamedTuple):
    """Says what a pad showed when its button was pressed. It need give only the round."""

    round: int
    round_id: UUID | None = None
    version: int | None = None


@transaction.atomic
def go_on(row: Table, seen: Seen) -> None:
    """Close the round, and begin the next or end the night. A repeat changes nothing."""
    if (table := _lock_if_still_in_play(row, seen)) is None:
        return
    if seen.version not in (None, table.row.version):
        raise Refused("changed", _("The score changed just now. Check it, and then go on."))
    if not table.state.is_done:
        raise Refused("not_confirmed", _("Finish the round and confirm its result first."))
    record(None, result_actions.TABLE_WENT_ON, table.room.night, round=seen.round)
    move_on(table.room.round, by=None)


@transaction.atomic
def go_back(row: Table, seen: Seen) -> None:
    """Take back a round that has not started, and reopen the one before. A repeat is harmless."""
    if (table := _lock_if_still_in_play(row, seen)) is None:
        return
    night, played = table.room.night, played_rounds(table.room.night)
    if table.room.started or table.has_entries:
        raise Refused("host_only", _("This round has started, so only the host can take it back."))
    if not played or played[-1].table_count > 1:
        raise Refused("host_only", _("Only the host can take back this round."))
    record(None, result_actions.TABLE_WENT_BACK, night, round=seen.round - 1)
    take_back_round(table.room.round, by=None)


def _lock_if_still_in_play(row: Table, seen: Seen) -> TableInPlay | None:
    """Lock the night and return the table, or None if the round that it saw is not in play."""
    row = lock_table(row, night_alone=True)
    night = row.night
    if night.current is None:
        raise Refused("no_such_round", _("No round is in play."))
    round_ = night.round
    if night.is_finished or seen.round != round_.number or seen.round_id not in (None, round_.pk):
        return None
    if round_.table_count > 1 or row.number != HEAD_TABLE:
        reason = _("This night has more than one table, so its host changes rounds.")
        raise Refused("host_only", reason)
    return Room.load(night, row).tables[0]
