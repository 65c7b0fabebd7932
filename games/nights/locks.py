"""Tables score side by side, sharing the night's lock. What all of them see takes it alone.

On SQLite a transaction is already the only writer, so there is nothing more to take.
"""

from uuid import UUID

from django.db import connection
from django.db.models import QuerySet

from games.nights.models import Night


def nights() -> QuerySet[Night]:
    return Night.objects.select_related("current", "rules", "event__venue")


def lock_night(night_id: UUID, *, shared: bool = False) -> Night:
    """Lock until the transaction ends, and read the night as it is now."""
    if connection.vendor == "postgresql":
        function = "pg_advisory_xact_lock_shared" if shared else "pg_advisory_xact_lock"
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [night_id.int % 2**63])
    return nights().get(pk=night_id)
