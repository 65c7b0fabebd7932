"""Tables score side by side, sharing the night's lock. What all of them see takes it alone.

On SQLite a transaction is already the only writer, so there is nothing more to take.
"""

from uuid import UUID

from django.db import connection
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from core.refusal import Refused
from games.nights.models import Night, Round


def nights() -> QuerySet[Night]:
    return Night.objects.select_related("current", "rules", "event__venue")


def started_nights() -> QuerySet[Night]:
    return nights().exclude(status=Night.Status.PLANNED)


def lock_night(night_id: UUID, *, shared: bool = False) -> Night:
    """Lock until the transaction ends, and read the night as it is now."""
    if connection.vendor == "postgresql":
        function = "pg_advisory_xact_lock_shared" if shared else "pg_advisory_xact_lock"
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [night_id.int % 2**63])
    return nights().get(pk=night_id)


def lock_round(round_: Round) -> Night:
    """Lock the night alone, if the round that the host was looking at is still in play."""
    night = lock_night(round_.night_id)
    if not night.is_playing or night.current_id != round_.pk:
        reason = _("Round %(round)s is no longer in play.") % {"round": round_.number}
        raise Refused("round_closed", reason)
    return night
