"""Saves changes to a night or a table, and sends them on the night's live channel.

The channel has the event's id, so a ticket can listen before the start. One part of it is the night
itself. Each table is another part, with a version of its own.
"""

from django.db import transaction

from core.live.relay import publish
from games.nights.live.messages import NIGHT, night_message, table_message
from games.nights.models import Night
from games.nights.storage.locks import lock_night
from games.nights.storage.room import TableInPlay
from games.nights.storage.tables import save_table


def save_and_refresh_pages(night: Night) -> None:
    """Save the night, and have every page fetch itself again. It needs the exclusive lock."""
    night.layout += 1
    save_and_broadcast(night)


def save_and_broadcast(night: Night, event: str = NIGHT) -> None:
    """Save the night, and send its state to its pages.

    This is for the bells and the clock: the message says it all, so no phone needs to ask for more.
    """
    night.version += 1
    night.save()
    publish(night_message(night, event))


@transaction.atomic
def refresh_pages(night: Night) -> None:
    """Lock the night, and have every page fetch itself again.

    This is for a higher package that has changed something which those pages show.
    """
    save_and_refresh_pages(lock_night(night.pk))


def save_and_broadcast_table(table: TableInPlay) -> None:
    """Record that the table has changed, and send it to its pages. The table must be locked."""
    save_table(table)
    broadcast_table(table)


def broadcast_table(table: TableInPlay) -> None:
    """Send a table's state to the pages that follow it, once the transaction commits."""
    publish(table_message(table))
