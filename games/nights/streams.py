"""A night's live channel. It has the event's id, so a ticket can listen before the start.

One part is the night itself; each table is another, with a version of its own.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from bookings.reservations.models import Ticket
from core.compiled import update
from core.live.messages import Message, Subscription, Versions
from core.live.relay import publish
from games.nights.describing import night_state, pad_state, table_state
from games.nights.facts import bell_has_rung
from games.nights.house import House
from games.nights.locks import lock_night, nights
from games.nights.models import Night, Table
from games.nights.room import Room, TableInPlay

NIGHT = "night"
BELL = "bell"


def night_changed(night: Night) -> None:
    """Save the night, and have every page fetch itself again. Call with the night locked alone."""
    night.layout += 1
    signal(night)


def signal(night: Night, event: str = NIGHT) -> None:
    """For the bells and the clock: the message says it all, so no phone needs to ask for more."""
    night.version += 1
    night.save()
    publish(_night_message(night, event))


@transaction.atomic
def refresh_pages(night: Night) -> None:
    """For a higher package that has changed something which the night's pages show."""
    night_changed(lock_night(night.pk))


def table_changed(table: TableInPlay) -> None:
    """Call with the table locked."""
    row = table.row
    if not table.heard_this_round:
        row.keeper = row.keeper_seat = None
    row.heard_in, row.heard_at, row.done = table.room.round.pk, timezone.now(), table.state.is_done
    row.version += 1
    update(row, "keeper", "keeper_seat", "heard_in", "heard_at", "done", "version")
    publish(_table_message(table))


def _night_message(night: Night, event: str | None = None) -> Message:
    bell = night.current is not None and bell_has_rung(night.current)
    state = night_state(night, House.stored(night.rules), bell)
    event = event or (BELL if bell and night.is_playing else NIGHT)
    return Message.of(str(night.pk), NIGHT, night.version, event, state)


def _table_message(table: TableInPlay) -> Message:
    state = {**table_state(table), "pad": pad_state(table)}
    channel = str(table.room.night.pk)
    return Message.of(channel, str(table.row.number), table.row.version, "table", state)


class NightStreams:
    def subscription(self, kind: str, key: str) -> Subscription | None:
        if kind == "table" and (table := Table.objects.filter(key=key).first()):
            return Subscription(str(table.night_id), frozenset([NIGHT, str(table.number)]))
        if kind == "screen" and (night := Night.objects.filter(screen_key=key).first()):
            return Subscription(str(night.pk))
        if kind == "ticket" and (ticket := Ticket.objects.whole().filter(key=key).first()):
            return Subscription(str(ticket.booking.event_id), frozenset([NIGHT]))
        return None

    def versions(self, channels: Collection[str]) -> dict[str, Versions]:
        versions: dict[str, Versions] = defaultdict(dict)
        ids = [UUID(channel) for channel in channels]
        tables = Table.objects.filter(night__in=ids, version__gt=0)
        for night_id, number, version in tables.values_list("night", "number", "version"):
            versions[str(night_id)][str(number)] = version
        for night_id, version in Night.objects.filter(pk__in=ids).values_list("pk", "version"):
            versions[str(night_id)][NIGHT] = version
        return dict(versions)

    def current(self, channel: str, parts: Collection[str]) -> Iterator[Message]:
        night = nights().get(pk=UUID(channel))
        if NIGHT in parts:
            yield _night_message(night)
        numbers = [part for part in parts if part != NIGHT and night.current]
        for row in night.tables.filter(number__in=numbers):
            yield _table_message(Room.load(night, row).tables[0])
