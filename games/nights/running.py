"""Starting a night, going from round to round, and ending it."""

from enum import StrEnum

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bookings.events.capacity import lock_event
from bookings.events.models import Event
from bookings.events.planning import close_booking
from bookings.reservations.checkin import arrived, guest_list
from core.outbox.jobs import announce
from core.players.names import told_apart
from core.refusal import Refused
from games.nights import cards
from games.nights.facts import load_log, load_seatings, played_rounds, store_seating
from games.nights.house import House
from games.nights.locks import lock_night
from games.nights.models import Entrant, Night, Round, Table
from games.nights.refusals import by_the_rules
from games.nights.streams import night_changed
from games.rules.log import Log
from games.rules.moving import draw, move
from games.rules.roster import Roster
from games.rules.seating import OddNumbers, Seating
from games.rules.table import Phase

NIGHT_FINISHED = "night.finished"
TABLES_NAMED = 20


class Players(StrEnum):
    BOOKED = "booked"
    CHECKED_IN = "checked_in"


@transaction.atomic
def start_night(event: Event, who: Players, odd_numbers: OddNumbers | None = None) -> Night:
    """Close booking, draw the seats, and put round 1 in play."""
    event = lock_event(event.pk)
    if Night.objects.filter(event=event).exists():
        raise Refused("already_started", _("This night has already started."))
    tickets = guest_list(event) if who is Players.BOOKED else arrived(event)
    players = [ticket.player for ticket in tickets]
    names = told_apart(player.name for player in players)
    public_names = told_apart(player.public_name for player in players)
    house = House.of(event)
    with by_the_rules():
        roster = Roster(tuple(names), odd_numbers or house.preset.odd_numbers(len(names)))
    night = Night.objects.create(
        event=event,
        rules=house.store(event),
        played_on=event.local_start.date(),
        odd_numbers=roster.odd_numbers,
    )
    Entrant.objects.bulk_create(
        Entrant(night=night, player=player, name=name, public_name=public_name)
        for player, name, public_name in zip(players, names, public_names, strict=True)
    )
    close_booking(event)
    _open_round(night, 1, draw(roster, night.seed))
    return night


@transaction.atomic
def next_round(night: Night, closing: int) -> Night:
    """Close round `closing` and begin the next. A repeat changes nothing."""
    night = lock_night(night.pk)
    rules = House.stored(night.rules).rules
    if closing < night.round.number:
        return night
    if closing > night.round.number:
        raise Refused("no_such_round", _("Round %(round)s has not begun.") % {"round": closing})
    if closing >= rules.rounds:
        raise Refused("no_more_rounds", _("This is the last round. End the night instead."))
    if night.is_finished:
        raise Refused("night_finished", _("This night has ended."))
    log = load_log(night.round, rules)
    _close_round(night, log)
    history = load_seatings(played_rounds(night))
    roster = Roster(tuple(history[-1].players), OddNumbers(night.odd_numbers))
    seating = move(history, log.round.winners(), rules.rotation, roster, night.seed)
    _open_round(night, closing + 1, seating)
    return night


@transaction.atomic
def finish_night(night: Night) -> Night:
    """Close the round in play, or drop it if it has no entry, and queue prizes and standings."""
    night = lock_night(night.pk)
    if night.is_finished:
        return night
    log = load_log(night.round, House.stored(night.rules).rules)
    if any(line.table for line in log.lines):
        _close_round(night, log)
    else:
        _set_status(night.round, Round.Status.DROPPED)
        night.current = next(reversed(played_rounds(night)), night.round)
    cards.store_night_cards(night)
    night.status = Night.Status.FINISHED
    night.finished_at = timezone.now()
    night_changed(night)
    announce(NIGHT_FINISHED, venue_id=night.event.venue_id, night_id=str(night.pk))
    return night


def _open_round(night: Night, number: int, seating: Seating) -> None:
    count = len(seating.tables)
    new_tables = range(night.tables.count() + 1, count + 1)
    Table.objects.bulk_create(Table(night=night, number=table) for table in new_tables)
    night.current = Round.objects.create(night=night, number=number, table_count=count)
    store_seating(night, night.current, seating)
    night_changed(night)


def _close_round(night: Night, log: Log) -> None:
    _check_winners(log)
    cards.store_round_cards(night.round, log)
    _set_status(night.round, Round.Status.CLOSED)


def _set_status(round_: Round, status: Round.Status) -> None:
    round_.status = status
    round_.save(update_fields=["status"])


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
        advice = _("The bell has not rung.")
    elif all(table.phase is Phase.TIED for table in waiting):
        advice = _("A tie needs its roll-off.")
    else:
        advice = _("Rolls are still owed after the bell.")
    raise Refused("no_winner", f"{reason} {advice}")
