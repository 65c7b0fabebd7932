"""Runs the round timer, breaks, and the countdown to the next round."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from core.accounts.models import User
from core.audit.recording import record
from games.nights import log_actions
from games.nights.hosting.rounds import next_round
from games.nights.house import House
from games.nights.live.broadcast import save_and_broadcast
from games.nights.models import Night, Round
from games.nights.play.bells import ring_bell, schedule_clock, set_timer
from games.nights.storage.locks import lock_night, lock_round

TIMERS = (30, 45, 60, 120, 180, 240, 300, 600)  # The usual choices, in seconds.
SHORTEST_TIMER, LONGEST_TIMER = 15, 3600  # What the host may type.
COUNTDOWNS = (5, 10, 20, 30, 60)
BREAKS = (5, 10, 15, 30)  # In minutes.


@transaction.atomic
def set_clock(
    round_: Round,
    round_seconds: int | None,
    countdown_seconds: int | None,
    *,
    by: User | None = None,
) -> None:
    """Set the round timer and the countdown. Whichever is changed runs from now."""
    night = lock_round(round_)
    if night.round_seconds != round_seconds:
        night.round_seconds = round_seconds
        if night.round.started_at and not night.break_until:
            set_timer(night)
        action = log_actions.TIMER_SET if round_seconds else log_actions.TIMER_OFF
        record(by, action, night.event, seconds=round_seconds)
    if night.countdown_seconds != countdown_seconds:
        night.countdown_seconds, night.next_round_at = countdown_seconds, None
        action = log_actions.COUNTDOWN_SET if countdown_seconds else log_actions.COUNTDOWN_OFF
        record(by, action, night.event, seconds=countdown_seconds)
    _count_down(night)
    save_and_broadcast(night)


@transaction.atomic
def call_break(round_: Round, minutes: int, *, by: User | None = None) -> None:
    """Start a break, which stops the timer and the countdown. Zero minutes ends the break."""
    night = lock_round(round_)
    if minutes:
        night.break_until = timezone.now() + timedelta(minutes=minutes)
        night.bell_at = night.next_round_at = None
        schedule_clock(night, night.break_until)
        record(by, log_actions.BREAK_CALLED, night.event, minutes=minutes)
    elif night.break_until:
        _end_break(night)
        record(by, log_actions.BREAK_ENDED, night.event)
    save_and_broadcast(night)


@transaction.atomic
def tick(night: Night) -> None:
    """Do whatever is due. It goes by the night's state alone, so a repeat is harmless."""
    night, now = lock_night(night.pk), timezone.now()
    if not night.is_playing:
        return
    if night.bell_at and night.bell_at <= now:
        ring_bell(night.round, by=None)
        night = lock_night(night.pk)
    before = night.break_until, night.next_round_at
    if night.break_until and night.break_until <= now:
        _end_break(night)
    _count_down(night)
    if night.next_round_at and night.next_round_at <= now:
        next_round(night, night.round.number)
    elif before != (night.break_until, night.next_round_at):
        save_and_broadcast(night)


def _end_break(night: Night) -> None:
    night.break_until = None
    if night.round.started_at:
        set_timer(night)
    _count_down(night)


def _count_down(night: Night) -> None:
    """Start or stop the countdown. The last round never closes by itself."""
    round_ = night.round
    done = night.tables.filter(heard_in=round_.pk, done=True, number__lte=round_.table_count)
    more_rounds = round_.number < House.stored(night.rules).rules.rounds
    if (
        not night.countdown_seconds
        or night.break_until
        or not more_rounds
        or done.count() < round_.table_count
    ):
        night.next_round_at = None
    elif night.next_round_at is None:
        night.next_round_at = timezone.now() + timedelta(seconds=night.countdown_seconds)
        schedule_clock(night, night.next_round_at)
