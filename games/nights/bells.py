"""The bell that starts a round, and the one that ends it."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.outbox.jobs import enqueue
from games.nights.facts import bell_has_rung, entry_data, store_entry, undo_data
from games.nights.locks import lock_round
from games.nights.models import Night, Round
from games.nights.record import record
from games.nights.refusals import by_the_rules
from games.nights.room import Room
from games.nights.streams import BELL, signal
from games.rules.entries import Bell
from games.rules.log import Line, Log

CLOCK = "nights.clock"


@transaction.atomic
def start_round(round_: Round) -> None:
    begin_play(lock_round(round_))


def begin_play(night: Night) -> None:
    """Ring the starting bell, which ends a break and sets the timer. The night is locked."""
    if night.round.started_at is None:
        _note_start(night)
        set_timer(night)
        signal(night)


def set_timer(night: Night) -> None:
    seconds = night.round_seconds
    night.bell_at = timezone.now() + timedelta(seconds=seconds) if seconds else None
    if night.bell_at:
        wake_clock(night, night.bell_at)


def wake_clock(night: Night, at: datetime | None = None) -> None:
    enqueue(CLOCK, venue_id=night.event.venue_id, at=at, night_id=str(night.pk))


@transaction.atomic
def ring_bell(round_: Round, *, by: User | None) -> None:
    """The host's bell, or with no `by`, her timer's."""
    night = lock_round(round_)
    if bell_has_rung(night.round):
        return
    _ring(night, Line(Bell()), by)
    if by:
        record(night, by, _("Rang the bell in round %(round)s.") % {"round": round_.number})


@transaction.atomic
def take_back_bell(round_: Round, *, by: User) -> None:
    """It also stops this round's timer, which would ring again at once."""
    night = lock_round(round_)
    before = Room.load(night).log
    if before.bell:
        night.bell_at = None
        with by_the_rules():
            follow_bell(night, before, before.without_bell(), by)
        record(night, by, _("Took back the bell in round %(round)s.") % {"round": round_.number})


def follow_bell(night: Night, before: Log, after: Log, by: User | None) -> None:
    """Store and announce what an entry did to the bell. The night is locked alone."""
    if after.bell and not before.bell:
        _ring(night, after.bell, by)
    elif before.bell and not after.bell:
        store_entry(night.round, None, undo_data(before.bell.id), by=by)
        if night.bell_at:
            wake_clock(night)  # The timer may have run out while the bell stood.
        signal(night)


def _ring(night: Night, bell: Line, by: User | None) -> None:
    store_entry(night.round, None, entry_data(bell), by=by)
    if night.round.started_at is None:
        _note_start(night)
    signal(night, BELL)


def _note_start(night: Night) -> None:
    night.round.started_at = timezone.now()
    night.round.save(update_fields=["started_at"])
    night.break_until = None
