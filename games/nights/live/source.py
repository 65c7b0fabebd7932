"""Tells the live hub who may listen to a night, and what its state is now."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from uuid import UUID

from django.db.models import QuerySet

from bookings.reservations.models import Status, Ticket
from core.live.messages import LAYOUT, Address, Message, Subscription, Versions, View
from games.nights.live.audience import Audience, TicketHolder, views_of
from games.nights.live.messages import (
    NIGHT,
    PROPS,
    layout_message,
    night_message,
    parts_of,
    props_message,
    table_messages,
)
from games.nights.models import Night, Table
from games.nights.storage.queries import nights
from games.nights.storage.room import Room


class NightStreams:
    """The live hub's source. A night's channel is named by its event's id."""

    def subscription(self, kind: str, key: str) -> Subscription | None:
        view = self.views([Address(kind, key)]).get(Address(kind, key))
        return view.subscription if view else None

    def views(self, addresses: Collection[Address]) -> dict[Address, View]:
        audiences = _audiences(addresses)
        found = nights().in_bulk(audiences)
        return {
            address: view
            for event_id, audience in audiences.items()
            for address, view in views_of(event_id, found.get(event_id), audience)
        }

    def revoked(self, addresses: Collection[Address]) -> list[Address]:
        """Return the tickets that were handed on, erased or given a new key, or are canceled."""
        tickets = [each for each in addresses if each.kind == "ticket"]
        valid = _valid_tickets({each.key for each in tickets})
        keys = set(valid.values_list("key", flat=True))
        return [each for each in tickets if each.key not in keys]

    def versions(self, channels: Collection[str]) -> dict[str, Versions]:
        versions: dict[str, Versions] = defaultdict(dict)
        ids = [UUID(channel) for channel in channels]
        tables = Table.objects.filter(night__in=ids, version__gt=0)
        for night_id, number, version in tables.values_list("night", "number", "version"):
            versions[str(night_id)] |= dict.fromkeys(parts_of(number), version)
        columns = ("pk", "version", "layout", "holdings_version")
        for pk, version, layout, props in Night.objects.filter(pk__in=ids).values_list(*columns):
            versions[str(pk)] |= {NIGHT: version, LAYOUT: layout}
            versions[str(pk)] |= {PROPS: props} if props else {}
        return dict(versions)

    def current(self, channel: str, parts: Collection[str]) -> Iterator[Message]:
        night = nights().get(pk=UUID(channel))
        if NIGHT in parts:
            yield night_message(night)
        if LAYOUT in parts:
            yield layout_message(night)
        if PROPS in parts:
            yield props_message(night)
        numbers = {int(each.rpartition(":")[2]) for each in set(parts) - {NIGHT, LAYOUT, PROPS}}
        if numbers and night.current:
            for table in Room.load_tables(night, numbers).tables:
                yield from (each for each in table_messages(table) if each.part in parts)


def _valid_tickets(keys: Collection[str]) -> QuerySet[Ticket]:
    return Ticket.objects.active().filter(key__in=keys, booking__event__is_cancelled=False)


def _audiences(addresses: Collection[Address]) -> dict[UUID, Audience]:
    """Sort the addresses by their event, leaving out those whose key opens nothing."""
    by_key: dict[str, dict[str, list[Address]]] = defaultdict(lambda: defaultdict(list))
    for address in addresses:
        by_key[address.kind][address.key].append(address)
    audiences: dict[UUID, Audience] = defaultdict(Audience)

    tables = Table.objects.filter(key__in=by_key["table"])
    for key, night_id, number in tables.values_list("key", "night", "number"):
        audiences[night_id].tables |= dict.fromkeys(by_key["table"][key], number)

    screens = Night.objects.filter(screen_key__in=by_key["screen"])
    for key, night_id in screens.values_list("screen_key", "pk"):
        audiences[night_id].screens += by_key["screen"][key]

    seat_lists = Night.objects.filter(seats_key__in=by_key["seats"])
    for key, night_id in seat_lists.values_list("seats_key", "pk"):
        audiences[night_id].seat_lists += by_key["seats"][key]

    tickets = _valid_tickets(by_key["ticket"])
    columns = ("key", "booking__event", "player", "booking__status")
    for key, event_id, player_id, status in tickets.values_list(*columns):
        holder = TicketHolder(player_id, status == Status.CONFIRMED)
        audiences[event_id].tickets |= dict.fromkeys(by_key["ticket"][key], holder)
    return audiences
