"""Tells the live hub who may listen to a night, and what its current state is."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from uuid import UUID

from bookings.reservations.models import Ticket
from core.live.messages import Message, Subscription, Versions
from games.nights.live.messages import NIGHT, night_message, table_message
from games.nights.models import Night, Table
from games.nights.storage.queries import nights
from games.nights.storage.room import Room


class NightStreams:
    """Answers the live hub's questions about nights."""

    def subscription(self, kind: str, key: str) -> Subscription | None:
        """Return what a table's, screen's or ticket's key may listen to, or None."""
        if kind == "table" and (table := Table.objects.filter(key=key).first()):
            return Subscription(str(table.night_id), frozenset([NIGHT, str(table.number)]))
        if kind == "screen" and (night := Night.objects.filter(screen_key=key).first()):
            return Subscription(str(night.pk))
        if kind == "ticket" and (ticket := Ticket.objects.with_related().filter(key=key).first()):
            return Subscription(str(ticket.booking.event_id), frozenset([NIGHT]))
        return None

    def versions(self, channels: Collection[str]) -> dict[str, Versions]:
        """Return the stored version of each part of each channel."""
        versions: dict[str, Versions] = defaultdict(dict)
        ids = [UUID(channel) for channel in channels]
        tables = Table.objects.filter(night__in=ids, version__gt=0)
        for night_id, number, version in tables.values_list("night", "number", "version"):
            versions[str(night_id)][str(number)] = version
        for night_id, version in Night.objects.filter(pk__in=ids).values_list("pk", "version"):
            versions[str(night_id)][NIGHT] = version
        return dict(versions)

    def current(self, channel: str, parts: Collection[str]) -> Iterator[Message]:
        """Yield a message with the current state of each of these parts."""
        night = nights().get(pk=UUID(channel))
        if NIGHT in parts:
            yield night_message(night)
        numbers = [part for part in parts if part != NIGHT and night.current]
        for row in night.tables.filter(number__in=numbers):
            yield table_message(Room.load(night, row).tables[0])
