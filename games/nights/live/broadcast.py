"""Saves changes to a night or a table, and sends them on the night's live channel.

The channel has the event's id, so a ticket can listen before the start. The night and each table
have versions of their own.
"""

from django.db import transaction

from core.live.relay import publish
from games.nights.live.messages import NIGHT, layout_message, night_message, table_messages
from games.nights.models import Night
from games.nights.storage.holdings import refresh_holdings
from games.nights.storage.locks import lock_night
from games.nights.storage.room import TableInPlay
from games.nights.storage.tables import save_table


def save_and_refresh_pages(night: Night) -> None:
    """Save the night, and bring every ticket, pad and screen up to date.

    It needs the exclusive lock.
    """
    night.layout += 1
    refresh_holdings(night)
    save_and_broadcast(night)
    publish(layout_message(night))


def save_and_broadcast(night: Night, event: str = NIGHT) -> None:
    """Save the night, and send its state to its pages.

    This is for the bells and the clock: the message says it all, so no phone needs to ask for more.
    """
    night.version += 1
    night.save()
    publish(night_message(night, event))


@transaction.atomic
def refresh_pages(night: Night) -> None:
    """Lock the night, and bring its pages up to date.

    This is for a higher package that has changed something which those pages show.
    """
    save_and_refresh_pages(lock_night(night.pk))


def save_and_broadcast_table(table: TableInPlay) -> None:
    """Record that the table has changed, and send it to its pages. The table must be locked."""
    save_table(table)
    broadcast_table(table)


def broadcast_table(table: TableInPlay) -> None:
    """Send a table's state to the pages that follow it, once the transaction commits."""
    publish(*table_messages(table))
