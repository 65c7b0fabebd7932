"""Entering what happened at a table, and ringing the bell."""

from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.refusal import Refused
from games.nights.facts import entry_data, store_entry, undo_data
from games.nights.locks import lock_night
from games.nights.models import Entry, LateEntry, Night, Round, Table
from games.nights.refusals import by_the_rules
from games.nights.room import Room, TableInPlay
from games.nights.streams import night_changed, table_changed
from games.rules.entries import Bell, TableEntry
from games.rules.log import Line, Log

MAX_ENTRIES_AT_A_TABLE = 20_000  # In a whole night. A long one has about a thousand.


@dataclass(frozen=True, slots=True)
class Undo:
    undoes: UUID


@dataclass(frozen=True, slots=True)
class Tap:
    id: UUID
    round: int
    action: TableEntry | Undo
    round_id: UUID | None = None

    @property
    def data(self) -> dict[str, Any]:
        if isinstance(self.action, Undo):
            return undo_data(str(self.action.undoes))
        return entry_data(Line(self.action))

    def is_for(self, round_: Round) -> bool:
        return self.round == round_.number and self.round_id in (None, round_.pk)

    def applied_to(self, log: Log, table: int) -> Log:
        with by_the_rules():
            if isinstance(self.action, Undo):
                return log.undo(table, str(self.action.undoes))
            return log.add(Line(self.action, table, str(self.id)))


class _TouchesTheBell(Exception):
    pass


def enter(table: Table, tap: Tap, *, by: User | None = None) -> TableInPlay:
    """Count a tap, once however often it is sent, and give the table as it now stands."""
    try:
        entered = _enter(table, tap, by, alone=False)
    except _TouchesTheBell:
        # Two taps that each held the lock shared and asked for it alone would wait for each other.
        entered = _enter(table, tap, by, alone=True)
    if entered is None:
        reason = _("Round %(round)s had closed, so this did not count. The host can see it.")
        raise Refused("round_closed", reason % {"round": tap.round})
    return entered


@transaction.atomic
def _enter(table: Table, tap: Tap, by: User | None, *, alone: bool) -> TableInPlay | None:
    night = lock_night(table.night_id, shared=not alone)
    table = Table.objects.select_for_update().get(pk=table.pk)
    room = Room.load(night, table)
    if Entry.objects.filter(table=table, uid=tap.id).exists():
        return room.tables[0]
    if night.is_finished or not tap.is_for(night.round):
        _keep_for_the_host(night, table, tap)
        return None
    if table.version >= MAX_ENTRIES_AT_A_TABLE:
        raise Refused("too_many_entries", _("This table has made too many entries for one night."))
    # Alone, the other tables are read too: they decide whether a bell can be taken back.
    before = Room.load(night).log if alone else room.log
    after = tap.applied_to(before, table.number)
    if after is before:
        return room.tables[0]
    if after.bell != before.bell and not alone:
        raise _TouchesTheBell
    store_entry(night.round, table, tap.data, uid=tap.id, by=by)
    _follow_bell(night, before, after, by)
    (entered,) = replace(room, log=after).tables
    table_changed(entered)
    return entered


@transaction.atomic
def ring_bell(night: Night, round_number: int, *, by: User) -> None:
    """The host's bell. It names its round, so a second press cannot end the next one."""
    night = lock_night(night.pk)
    if night.is_finished or night.round.number != round_number:
        raise Refused(
            "round_closed", _("Round %(round)s is not in play.") % {"round": round_number}
        )
    before = Room.load(night).log
    _follow_bell(night, before, before.add(Line(Bell())), by)


def _follow_bell(night: Night, before: Log, after: Log, by: User | None) -> None:
    if after.bell and not before.bell:
        store_entry(night.round, None, entry_data(after.bell), by=by)
        night_changed(night)
    elif before.bell and not after.bell:
        store_entry(night.round, None, undo_data(before.bell.id), by=by)
        night_changed(night)


def _keep_for_the_host(night: Night, table: Table, tap: Tap) -> None:
    rounds = night.rounds.filter(number=tap.round).order_by("opened_at")
    round_ = (rounds.filter(pk=tap.round_id) if tap.round_id else rounds).last()
    if round_ is None:
        raise Refused("no_such_round", _("Round %(round)s has not begun.") % {"round": tap.round})
    if table.version < MAX_ENTRIES_AT_A_TABLE:
        fields = {"round": round_, "data": tap.data}
        if LateEntry.objects.get_or_create(table=table, uid=tap.id, defaults=fields)[1]:
            table_changed(Room.load(night, table).tables[0])
