"""Rings the bell that starts a round, and the one that ends it."""

from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from core.accounts.models import User
from core.audit.recording import record
from core.outbox.jobs import enqueue
from games.nights import log_actions
from games.nights.display.held_bell import listed
from games.nights.live.broadcast import save_and_broadcast, save_and_refresh_pages
from games.nights.live.messages import BELL
from games.nights.models import Night, Round
from games.nights.storage.entries import bell_has_rung, entry_data, store_entry, undo_data
from games.nights.storage.locks import lock_round
from games.nights.storage.room import Room
from games.nights.storage.tables import save_table
from games.rules.entries import Bell
from games.rules.log import Line, Log

CLOCK = "nights.clock"


@transaction.atomic
def start_round(round_: Round, *, by: User | None = None) -> None:
    """Ring the starting bell for the host. A repeat changes nothing."""
    night = lock_round(round_)
    if night.round.started_at is None:
        begin_play(night)
        record(by, log_actions.ROUND_STARTED, night.event, round=round_.number)


def begin_play(night: Night) -> None:
    """Ring the starting bell, which ends a break and sets the timer. The night is locked."""
    if night.round.started_at is None:
        _mark_round_started(night)
        set_timer(night)
        save_and_broadcast(night)


def set_timer(night: Night) -> None:
    """Set the time at which the timer rings the bell, counting from now, and queue its job."""
    seconds = night.round_seconds
    night.bell_at = timezone.now() + timedelta(seconds=seconds) if seconds else None
    if night.bell_at:
        schedule_clock(night, night.bell_at)


def schedule_clock(night: Night, at: datetime | None = None) -> None:
    """Queue the job that runs the night's clock, at this time or else at once."""
    enqueue(CLOCK, venue_id=night.event.venue_id, at=at, night_id=str(night.pk))


@transaction.atomic
def ring_bell(round_: Round, *, by: User | None) -> None:
    """Ring the bell that ends the round. With no `by`, it is the timer that rings."""
    night = lock_round(round_)
    if bell_has_rung(night.round):
        return
    _ring(night, Line(Bell()), by)
    if by:
        record(by, log_actions.BELL_RUNG, night, round=round_.number)


@transaction.atomic
def take_back_bell(round_: Round, *, by: User) -> None:
    """Undo the bell, with the entries that need it or would ring it again.

    It stops this round's timer, which would ring again at once, and any countdown to the next.
    """
    night = lock_round(round_)
    room = Room.load(night)
    if not room.log.bell:
        return
    after, undone = room.log.overruling_bell()
    rows = {row.number: row for row in room.rows}
    for line in reversed(undone):
        store_entry(night.round, rows[line.table or 0], undo_data(line.id), by=by)
    # Dice that were rolled after the bell stay, but their table's summary counted them as owed.
    changed = {line.table for line in (*undone, *room.log.acted_on_bell())}
    for table in replace(room, log=after).tables:
        if table.row.number in changed:
            save_table(table)
    night.bell_at = night.next_round_at = None
    if night.countdown_seconds:
        schedule_clock(night)
    apply_bell_change(night, room.log, after, by)
    if undone:
        action = log_actions.BELL_TAKEN_BACK_WITH_ENTRIES
        record(by, action, night, round=round_.number, count=len(undone), numbers=listed(undone))
    else:
        record(by, log_actions.BELL_TAKEN_BACK, night, round=round_.number)


def apply_bell_change(night: Night, before: Log, after: Log, by: User | None) -> None:
    """Store and announce what an entry did to the bell. It needs the night's exclusive lock."""
    if after.bell and not before.bell:
        _ring(night, after.bell, by)
    elif before.bell and not after.bell:
        store_entry(night.round, None, undo_data(before.bell.id), by=by)
        if night.bell_at:
            schedule_clock(night)  # The timer may have run out while the bell stood.
        save_and_refresh_pages(night)  # A pad knows what follows a bell, but not what undoes one.


def _ring(night: Night, bell: Line, by: User | None) -> None:
    store_entry(night.round, None, entry_data(bell), by=by)
    if night.round.started_at is None:
        _mark_round_started(night)
    save_and_broadcast(night, BELL)


def _mark_round_started(night: Night) -> None:
    night.round.started_at = timezone.now()
    night.round.save(update_fields=["started_at"])
    night.break_until = None
