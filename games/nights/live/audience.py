"""Works out what each stream of one night should hear and show, from one reading of its room."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from core.live.messages import Address, Message, Subscription, View
from games.nights.display.moves import moves_from
from games.nights.display.seat_card import SeatCard
from games.nights.display.seat_state import seat_state
from games.nights.house import House
from games.nights.house.counts import shows_extras
from games.nights.live.messages import (
    NIGHT,
    TILE,
    night_message,
    parts_of,
    props_message,
    result_message,
    table_message,
)
from games.nights.models import Entrant, Night, RoundCard
from games.nights.storage.cards import extras_of, totals_of
from games.nights.storage.holdings import props_at
from games.nights.storage.room import Room, TableInPlay
from games.rules.cards import Card, Extras


class TicketHolder(NamedTuple):
    player_id: UUID
    has_a_seat: bool  # Her booking is confirmed.


@dataclass
class Audience:
    """The addresses that follow one night: its table cards, its screens and its tickets."""

    tables: dict[Address, int] = field(default_factory=dict)
    screens: list[Address] = field(default_factory=list)
    tickets: dict[Address, TicketHolder] = field(default_factory=dict)
    seat_lists: list[Address] = field(default_factory=list)  # Phones that scanned the screen.


def views_of(
    event_id: UUID, night: Night | None, audience: Audience
) -> Iterator[tuple[Address, View]]:
    """Yield each address with its view. A ticket can listen before there is a night."""
    if night is None:
        waiting = View(Subscription(str(event_id), frozenset([NIGHT])))
        yield from ((address, waiting) for address in audience.tickets)
        return
    reading = _Reading(night, audience)
    yield from ((address, reading.of_a_screen) for address in audience.screens)
    yield from ((address, reading.of_a_seat_list) for address in audience.seat_lists)
    yield from ((each, reading.of_a_table(number)) for each, number in audience.tables.items())
    for address, holder in audience.tickets.items():
        yield address, reading.of_a_ticket(holder, is_pad=address.is_pad)


class _Reading:
    """Reads only the seats and tables that the audience needs, and builds each message once."""

    def __init__(self, night: Night, audience: Audience) -> None:
        self.night, self.audience, self.channel = night, audience, str(night.pk)
        self.night_message = night_message(night)
        self._pads: dict[int, Message] = {}
        self._results: dict[int, Message] = {}

    @cached_property
    def of_a_screen(self) -> View:
        versions = self.night.tables.values_list("number", "version")
        shared = [self.night_message, *self._props]
        return View(
            Subscription(self.channel, frozenset([f"{TILE}:*", *(each.part for each in shared)])),
            self.night.layout,
            shared=shared,
            versions={parts_of(number)[1]: version for number, version in versions},
        )

    @cached_property
    def of_a_seat_list(self) -> View:
        subscription = Subscription(self.channel, frozenset([NIGHT]))
        return View(subscription, self.night.layout, shared=[self.night_message])

    def of_a_table(self, number: int) -> View:
        subscription = Subscription(self.channel, frozenset([NIGHT, str(number)]))
        if self.night.current is None:
            return View(subscription, self.night.layout, shared=[self.night_message])
        moves = {"round_id": str(self.night.round.pk), "moves": self._moves[number]}
        shared = [self.night_message, self._own("moves", moves), self._pad(number)]
        return View(subscription, self.night.layout, shared=shared)

    def of_a_ticket(self, holder: TicketHolder, *, is_pad: bool) -> View:
        entrant, shared, own = self._entrants.get(holder.player_id), [self.night_message], []
        if self.night.is_playing and (entrant or holder.has_a_seat):
            seat = self._seat_of(entrant)
            card = self._cards.get(entrant.pk, Card()) if entrant else Card()
            extras = self._extras.get(entrant.pk, {}) if entrant else {}
            own = [self._own("seat", seat_state(seat, card, extras))]
            shared += [] if is_pad else self._props
            if seat.table:
                shared.append((self._pad if is_pad else self._result)(seat.table.row.number))
        parts = frozenset(each.part for each in shared)
        return View(Subscription(self.channel, parts), self.night.layout, own, shared)

    def _own(self, event: str, state: Mapping[str, object]) -> Message:
        """Build a message for one stream alone. At version 0, the hub passes it to no other."""
        return Message.of(self.channel, event, 0, event, state, self.night.layout)

    def _seat_of(self, entrant: Entrant | None) -> SeatCard:
        if entrant is None or entrant.pk not in self._places:
            return SeatCard(self.night, entrant)
        table, seat = self._places[entrant.pk]
        if table is None or seat is None:
            return SeatCard(self.night, entrant, sits_out=True)
        return SeatCard(self.night, entrant, self._tables[table], seat)

    def _pad(self, number: int) -> Message:
        if number not in self._pads:
            self._pads[number] = table_message(self._tables[number])
        return self._pads[number]

    def _result(self, number: int) -> Message:
        if number not in self._results:
            self._results[number] = result_message(self._tables[number])
        return self._results[number]

    @cached_property
    def _entrants(self) -> dict[UUID, Entrant]:
        players = {holder.player_id for holder in self.audience.tickets.values()}
        entrants = self.night.entrants.filter(player__in=players) if self.night.is_playing else []
        return {each.player_id: each for each in entrants}

    @cached_property
    def _entrant_ids(self) -> list[int]:
        return [each.pk for each in self._entrants.values()]

    @cached_property
    def _places(self) -> dict[int, tuple[int | None, int | None]]:
        seats = self.night.round.seats.filter(entrant__in=self._entrant_ids)
        rows = seats.values_list("entrant", "table", "number")
        return {entrant: (table, seat) for entrant, table, seat in rows}

    @cached_property
    def _cards(self) -> dict[int, Card]:
        return totals_of(RoundCard.objects.filter(entrant__in=self._entrant_ids))

    @cached_property
    def _extras(self) -> dict[int, Extras]:
        if not shows_extras(House.stored(self.night.rules)):
            return {}
        return extras_of(RoundCard.objects.filter(entrant__in=self._entrant_ids))

    @cached_property
    def _props(self) -> list[Message]:
        """The props' message, if the house has any, or had some that pages must now forget."""
        is_sent = self.night.is_playing and (self.night.holdings_version or props_at(self.night))
        return [props_message(self.night)] if is_sent else []

    @cached_property
    def _tables(self) -> dict[int, TableInPlay]:
        seated_at = {table for table, _seat in self._places.values() if table}
        room = Room.load_tables(self.night, seated_at | set(self.audience.tables.values()))
        return {table.row.number: table for table in room.tables}

    @cached_property
    def _moves(self) -> dict[int, list[str]]:
        return moves_from(self.night, set(self.audience.tables.values()))
