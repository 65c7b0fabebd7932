"""Moves a night from round to round, takes that back, and ends the night."""

from dataclasses import replace
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bookings.events.locks import lock_event
from bookings.events.planning import close_booking
from core.accounts.models import User
from core.audit.recording import record
from core.outbox.jobs import enqueue_listeners
from core.refusal import Refused
from core.webhooks.emitting import send_webhooks
from games.nights.hosting import result_actions
from games.nights.hosting.effects import take_ending_steps
from games.nights.house import House
from games.nights.live.broadcast import save_and_broadcast_table, save_and_refresh_pages
from games.nights.models import Card, Ending, LateEntry, Night, Round, new_seed
from games.nights.rule_errors import refusing_rule_errors
from games.nights.storage import cards
from games.nights.storage.entries import has_entries, load_log
from games.nights.storage.locks import lock_night, lock_round
from games.nights.storage.queries import played_rounds
from games.nights.storage.room import Room
from games.nights.storage.seats import load_seatings, store_seating
from games.rules.log import Log
from games.rules.movement.moves import move
from games.rules.movement.roster import Roster
from games.rules.seating import OddNumbers, Seating
from games.rules.table import Phase

NIGHT_FINISHED = (
    "night.finished"  # Also after each correction to a finished night, or its reopening.
)
TABLES_NAMED = 20
CLOCK_TIMES = ("bell_at", "next_round_at", "break_until")


def roster_of(night: Night) -> Roster:
    """Return who is playing, with their pins. Refuse too few players or too many pins."""
    playing = dict(
        night.entrants.filter(playing=True).order_by("pk").values_list("name", "pinned_to")
    )
    pins = {name: table for name, table in playing.items() if table}
    with refusing_rule_errors():
        return Roster(tuple(playing), OddNumbers(night.odd_numbers), pins)


@transaction.atomic
def next_round(
    night: Night, closing: int, *, round_id: UUID | None = None, by: User | None = None
) -> Night:
    """Close round `closing` and begin the next. A repeat changes nothing."""
    night = lock_night(night.pk)
    rules = House.stored(night.rules).rules
    if night.current is None or closing > night.round.number:
        raise Refused("no_such_round", _("Round %(round)s has not begun.") % {"round": closing})
    if closing < night.round.number or round_id not in (None, night.round.pk):
        return night
    if closing >= rules.rounds:
        raise Refused("no_more_rounds", _("This is the last round. End the night instead."))
    if night.is_finished:
        raise Refused("night_finished", _("This night has ended."))
    log = load_log(night.round, rules)
    _close_round(night, log)
    history = load_seatings(played_rounds(night))
    roster = replace(roster_of(night), keeps_tables=closing >= night.full_tables_by)
    seating = move(history, log.round.winners(), rules, roster, night.seed)
    record(by, result_actions.MOVED_ON, night, round=closing + 1)
    open_round(night, closing + 1, seating)
    return night


@transaction.atomic
def move_on(round_: Round, *, by: User | None) -> Night:
    """Close the round in play, and begin the next one. After the last, end the night."""
    night = lock_round(round_)
    if round_.number >= House.stored(night.rules).rules.rounds:
        return finish_night(night, by=by)
    return next_round(night, round_.number, round_id=round_.pk, by=by)


def open_round(night: Night, number: int, seating: Seating) -> None:
    """Create a round with this seating, and put it in play. The night must be locked."""
    night.current = Round.objects.create(night=night, number=number, table_count=0)
    night.bell_at = night.next_round_at = None
    store_seating(night, night.current, seating)
    save_and_refresh_pages(night)


@transaction.atomic
def take_back_round(round_: Round, *, by: User | None) -> None:
    """Go back to before this round was opened. Anything entered in it is kept for the host."""
    lock_event(round_.night_id)
    night = lock_round(round_)
    _set_status(night.round, Round.Status.DROPPED)
    if round_.number > 1:  # Round 1 gets a new draw, where its taps would be other people's.
        entries = (
            night.round.entries.exclude(table=None).exclude(data__type="result").order_by("pk")
        )
        kept = (
            LateEntry(
                round=night.round,
                table_id=each.table_id,
                uid=each.uid,
                data=each.data,
                tapped_at=each.created_at,
            )
            for each in entries
        )
        LateEntry.objects.bulk_create(kept, ignore_conflicts=True)
    record(by, result_actions.ROUND_TAKEN_BACK, night, round=round_.number)
    night.current = next(reversed(played_rounds(night)), None)
    # With the countdown left on, the round would close again by itself.
    night.bell_at = night.next_round_at = night.countdown_seconds = None
    if night.current:
        _set_status(night.current, Round.Status.OPEN)
        night.current.cards.all().delete()
    else:
        night.status, night.seed, night.break_until = Night.Status.PLANNED, new_seed(), None
        night.entrants.all().delete()
        close_booking(night.event, closed=False)
    save_and_refresh_pages(night)
    for table in Room.load(night).tables if night.current else []:
        save_and_broadcast_table(table)


@transaction.atomic
def finish_night(night: Night, *, leave_out: bool = False, by: User | None = None) -> Night:
    """End the night, and queue its prizes and standings.

    The round in play is dropped if it is empty, or if `leave_out` is set.
    """
    night = lock_night(night.pk)
    if not night.is_playing:
        return night
    ending = Ending(night=night, round=night.round)
    for name in CLOCK_TIMES:
        setattr(ending, name, getattr(night, name))
    ending.save()
    if leave_out and has_entries(night.round):
        record(by, result_actions.ENDED_WITHOUT, night, round=night.round.number)
    else:
        record(by, result_actions.ENDED, night)
    if has_entries(night.round) and not leave_out:
        _close_round(night, load_log(night.round, House.stored(night.rules).rules))
    else:
        _set_status(night.round, Round.Status.DROPPED)
        night.current = next(reversed(played_rounds(night)), night.round)
    cards.store_night_cards(night)
    send_finished_webhook(night)
    night.status, night.finished_at = Night.Status.FINISHED, timezone.now()
    night.bell_at = night.next_round_at = night.break_until = None
    announce_results(night)
    take_ending_steps(night)
    return night


def resume_play(night: Night, *, by: User | None = None) -> None:
    """Put a finished night's last round back in play, with any timer that has yet to run out.

    This is one part of `games.paper.reopening.reopen_night`, which holds the lock.
    """
    ending, now = Ending.objects.filter(night=night).first(), timezone.now()
    night.current = round_in_play_at_the_end(night)
    _set_status(night.round, Round.Status.OPEN)
    night.round.cards.all().delete()
    Card.objects.filter(entrant__night=night).delete()
    night.status, night.finished_at = Night.Status.PLAYING, None
    for name in CLOCK_TIMES:
        if (at := getattr(ending, name, None)) and at > now:
            setattr(night, name, at)
    record(by, result_actions.RESUMED, night, round=night.round.number)
    save_and_refresh_pages(night)
    for table in Room.load(night).tables:
        save_and_broadcast_table(table)


def round_in_play_at_the_end(night: Night) -> Round:
    """Return the round that was in play when a night of rounds was ended."""
    ending = Ending.objects.filter(night=night).first()
    # Release 0.1.0 kept no ending. Its round is the one that was closed or dropped last.
    return (ending and ending.round) or night.rounds.latest("closed_at", "opened_at")


def send_finished_webhook(night: Night) -> None:
    send_webhooks(night.event.venue_id, "night.finished", [{"event": str(night.pk)}])


def announce_results(night: Night) -> None:
    """Save the night and refresh its pages. If it has ended, queue its prizes and standings."""
    save_and_refresh_pages(night)
    if night.is_finished:
        queue_results(night)


def queue_results(night: Night) -> None:
    """Queue the jobs that bring prizes, standings and histories into line with the night."""
    enqueue_listeners(NIGHT_FINISHED, venue_id=night.event.venue_id, night_id=str(night.pk))


def _close_round(night: Night, log: Log) -> None:
    _check_winners(log)
    cards.store_round_cards(night.round, log)
    _set_status(night.round, Round.Status.CLOSED)


def _set_status(round_: Round, status: Round.Status) -> None:
    round_.status = status
    round_.closed_at = None if round_.is_open else timezone.now()
    round_.save(update_fields=["status", "closed_at"])


def _check_winners(log: Log) -> None:
    waiting = [table for table in log.round.tables.values() if not table.winner]
    if not waiting:
        return
    numbers = ", ".join(str(table.number) for table in waiting[:TABLES_NAMED])
    reason = ngettext(
        "Table %(numbers)s has no winner yet.",
        "Tables %(numbers)s have no winner yet.",
        len(waiting),
    ) % {"numbers": numbers + ("…" if len(waiting) > TABLES_NAMED else "")}
    if any(table.phase is Phase.PLAYING for table in waiting):
        advice = _("Ring the bell, or name their winners.")
    elif all(table.phase is Phase.TIED for table in waiting):
        advice = _("A tie needs its roll-off.")
    else:
        advice = _("Rolls are still owed after the bell.")
    raise Refused("no_winner", f"{reason} {advice}")
