"""Locks a night and its tables.

Tables score side by side, sharing the night's lock. A change that all of them see takes it alone,
that is, exclusively. On SQLite a transaction is already the only writer, so there is nothing more
to take.
"""

from uuid import UUID

from django.db import connection
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from core.compiled import compiled
from core.refusal import Refused
from games.nights.models import Night, Round, Table
from games.nights.storage.queries import night_by_id, tables_with_nights


def lock_night(night_id: UUID) -> Night:
    """Take the night's exclusive lock until the transaction ends, and return it freshly read."""
    _lock(night_id, shared=False)
    return night_by_id.get(night_id)


def lock_table(table: Table, *, night_alone: bool) -> Table:
    """Lock the table's night and then the table. Return it with its night, both freshly read."""
    _lock(table.night_id, shared=not night_alone)
    return _locked_table.get(table.key)


def _lock(night_id: UUID, *, shared: bool) -> None:
    if connection.vendor == "postgresql":
        function = "pg_advisory_xact_lock_shared" if shared else "pg_advisory_xact_lock"
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [night_id.int % 2**63])


@compiled
def _locked_table(key: str) -> QuerySet[Table]:
    return tables_with_nights().select_for_update(of=["self"]).filter(key=key)


def lock_round(round_: Round) -> Night:
    """Lock the night alone, if the round that the host was looking at is still in play."""
    night = lock_night(round_.night_id)
    if not night.is_playing or night.current_id != round_.pk:
        reason = _("Round %(round)s is no longer in play.") % {"round": round_.number}
        raise Refused("round_closed", reason)
    return night
