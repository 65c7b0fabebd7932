"""A night's live channel. It has the event's id, so a ticket can listen before the start.

One part is the night itself; each table is another, with a version of its own.
"""

from django.db import transaction

from core.live.relay import publish
from games.nights.live.messages import NIGHT, night_message, table_message
from games.nights.models import Night
from games.nights.storage.locks import lock_night
from games.nights.storage.room import TableInPlay
from games.nights.storage.tables import save_table


def save_and_refresh_pages(night: Night) -> None:
    """Save the night, and have every page fetch itself again. Call with the night locked alone."""
    night.layout += 1
    save_and_broadcast(night)


def save_and_broadcast(night: Night, event: str = NIGHT) -> None:
    """For the bells and the clock: the message says it all, so no phone needs to ask for more."""
    night.version += 1
    night.save()
    publish(night_message(night, event))


@transaction.atomic
def refresh_pages(night: Night) -> None:
    """For a higher package that has changed something which the night's pages show."""
    save_and_refresh_pages(lock_night(night.pk))


def save_and_broadcast_table(table: TableInPlay) -> None:
    """Record that the table has changed, and send it to its pages. The table must be locked."""
    save_table(table)
    broadcast_table(table)


def broadcast_table(table: TableInPlay) -> None:
    """Send a table's state to the pages that follow it, once the transaction commits."""
    publish(table_message(table))
