"""Counts a tap at a table in the round in play: it is read, checked, stored and announced."""

from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.compiled import compiled
from core.refusal import Refused
from games.nights.display.held_bell import lines_holding_bell
from games.nights.house.props import BUNCOS
from games.nights.limits import check_quick_game_takes_an_entry
from games.nights.live.broadcast import broadcast_table, save_and_broadcast_table
from games.nights.models import Entry, LateEntry, Night, Round, Table
from games.nights.play.bells import apply_bell_change, begin_play, schedule_clock
from games.nights.play.keeper import is_relieved, note_keeper, repeats_a_take_over
from games.nights.play.passing_props import pass_props
from games.nights.play.renamed_rolls import with_present_names
from games.nights.play.staff_taps import record_staff_tap
from games.nights.play.taps import TableCommand, Tap, Undo
from games.nights.storage.claims import RoundClaims
from games.nights.storage.entries import ON_SCREEN, store_entry, undo_data
from games.nights.storage.holdings import props_at
from games.nights.storage.locks import lock_table
from games.nights.storage.recent import load_locked_table, remember
from games.nights.storage.room import Room, TableInPlay
from games.nights.storage.tables import save_table
from games.rules.entries import Confirm, Result, Totals
from games.rules.log import Log
from games.rules.seating import HEAD_TABLE
from games.rules.table import Way

MAX_ENTRIES_AT_A_TABLE = 20_000  # In a whole night. A long one has about a thousand.
RELIEVED = "relieved"  # Marks a late entry from a phone that another had taken over from.


class _NeedsTheNightAlone(Exception):
    """Signals that a tap changes what every table sees, and must retry under the exclusive lock."""


class _Effect(NamedTuple):
    """Describes what a tap does to its round."""

    before: Log
    after: Log
    starts_the_round: bool


def enter_tap(
    table: Table, tap: Tap, *, host: User | None = None, from_a_pad: bool = False
) -> TableInPlay:
    """Count a tap, once however often it is sent, and return the table as it now stands.

    A host's tap `from_a_pad` is recorded in the log. Her corrections make their own records.
    """
    logged_as = host if from_a_pad else None
    try:
        # Undoing a result can bring back entries that rang, which only the whole room's log shows.
        alone = bool(host and isinstance(tap.action, Undo))
        entered = _enter(table, tap, host, logged_as, alone=alone)
    except _NeedsTheNightAlone:
        # Two taps that each held the lock shared and asked for it alone would wait for each other.
        entered = _enter(table, tap, host, logged_as, alone=True)
    if isinstance(entered, Refused):
        raise entered
    return entered


@transaction.atomic
def _enter(
    table: Table, tap: Tap, host: User | None, logged_as: User | None, *, alone: bool
) -> TableInPlay | Refused:
    """Read, check, store and announce one tap.

    If it was kept for the host, the refusal is returned, since raising it would roll that back.
    """
    table = lock_table(table, night_alone=alone)
    night = table.night
    tap = with_present_names(tap, night.renamed_rolls)
    if table.version >= MAX_ENTRIES_AT_A_TABLE:
        raise Refused("too_many_entries", _("This table has made too many entries for one night."))
    check_quick_game_takes_an_entry(table)
    repeat, came_late = _seen_before.get(table.pk, tap.id)
    repeat = repeat or repeats_a_take_over(table, tap)
    in_play = night.is_playing and tap.is_for(night.round)
    if night.current and (repeat or (isinstance(tap.action, TableCommand) and not in_play)):
        return Room.load(night, table).tables[0]
    if not in_play or (came_late and not host):
        return _keep_for_the_host(night, table, tap)
    room = load_locked_table(night, table)

    _check_may_enter(night, table, tap, host)
    if is_relieved(table, tap) and not isinstance(tap.action, TableCommand):
        return _keep_for_the_host(night, table, tap, relieved=True)
    if not host and _closed_by_someone_else(room, table, tap):
        return _keep_for_the_host(night, table, tap)
    if store_if_undone(night.round, table, tap, host):
        effect = _Effect(room.log, room.log, starts_the_round=False)
    else:
        effect = _effect_of(tap, room, table, alone=alone)

    entered = _store(tap, effect, room, table, host)
    _record_if_by_staff(table, tap, effect, logged_as)
    if not alone:  # The log may otherwise be the whole room's, or have a bell that lacks its id.
        remember(entered)
    broadcast_table(entered)
    pass_props(room.log.round.table(table.number), entered, tap)
    if alone and table.number != HEAD_TABLE and lines_holding_bell(effect.after):
        # The head table's pad names the tables that hold the bell, and this may have been one.
        save_and_broadcast_table(Room.load_tables(night, [HEAD_TABLE]).tables[0])
    return entered


def _record_if_by_staff(table: Table, tap: Tap, effect: _Effect, by: User | None) -> None:
    takes_over = tap.action is TableCommand.TAKE_OVER and tap.phone is not None
    if by and (takes_over or effect.starts_the_round or effect.after is not effect.before):
        record_staff_tap(table, tap, by)


def store_if_undone(round_: Round, table: Table, tap: Tap, by: User | None) -> bool:
    """Store a tap that is already undone together with its undo, and return whether it did.

    The entry never counts, so it rings no bell and starts no round. Its undo is then a repeat.
    """
    if tap.undone_by is None or _seen_before.get(table.pk, tap.undone_by)[0]:
        return False
    store_entry(round_, table, tap.data, uid=tap.id, by=by)
    store_entry(round_, table, undo_data(str(tap.id)), uid=tap.undone_by, by=by)
    return True


def _effect_of(tap: Tap, room: Room, table: Table, *, alone: bool) -> _Effect:
    """Apply the tap by the rules, without storing anything."""
    # Only the other tables can say whether a bell may be taken back.
    whole_room = alone and isinstance(tap.action, Undo | Result)
    before = Room.load(room.night).log if whole_room else room.log
    after = tap.applied_to(before, table.number, customs=room.house.customs)
    starts = _starts_the_round(room, table, tap)
    if (starts or after.bell != before.bell) and not alone:
        raise _NeedsTheNightAlone
    return _Effect(before, after, starts)


def _store(tap: Tap, effect: _Effect, room: Room, table: Table, host: User | None) -> TableInPlay:
    """Write the tap and all that follows from it, and return the table as it then stands."""
    night, (before, after, starts_the_round) = room.night, effect
    if starts_the_round:
        begin_play(night)
    if after is not before:
        store_entry(night.round, table, tap.data, uid=tap.id, by=host)
        apply_bell_change(night, before, after, host)
    if night.round.last_bunco_id and len(after.round.buncos) > len(before.round.buncos):
        _pass_the_prop_on(room, tap)
    was_done, is_done = (each.round.table(table.number).is_done for each in (room.log, after))
    if night.countdown_seconds and was_done != is_done:
        schedule_clock(night)
    note_keeper(table, tap)
    (entered,) = replace(room, log=after).tables
    save_table(entered)
    return entered


@compiled
def _seen_before(table_id: int, uid: UUID) -> QuerySet[Table, tuple[bool, bool]]:
    """Find whether this tap is already stored as an entry, and whether as a late entry."""
    kinds = (Exists(each.objects.filter(table=table_id, uid=uid)) for each in (Entry, LateEntry))
    return Table.objects.filter(pk=table_id).values_list(*kinds)


def _check_may_enter(night: Night, table: Table, tap: Tap, host: User | None) -> None:
    if table.number > night.round.table_count:
        raise Refused("table_not_in_use", _("This table is not in play in this round."))
    if tap.action is TableCommand.START and table.number != HEAD_TABLE:
        raise Refused("not_head_table", _("Only the head table or the host starts a round."))
    if isinstance(tap.action, Undo) and not host:
        hosts_own = Q(data__has_key=ON_SCREEN) | Q(data__type="result")
        if Entry.objects.filter(hosts_own, table=table, uid=tap.action.undoes).exists():
            raise Refused(
                "host_only", _("Only the host can undo dice rolled on screen, or her own result.")
            )


def _closed_by_someone_else(room: Room, table: Table, tap: Tap) -> bool:
    """Return whether the host or another phone decided the table while this one had no signal."""
    state = room.log.round.table(table.number)
    if isinstance(tap.action, TableCommand | Confirm):
        return False
    if isinstance(tap.action, Undo) and any(
        line.id == str(tap.action.undoes) for line in room.log.lines
    ):
        return False
    another_phone = tap.phone is not None and tap.phone != table.keeper
    return state.way is Way.RESULT or (another_phone and bool(state.confirmed or state.decided))


def _starts_the_round(room: Room, table: Table, tap: Tap) -> bool:
    """Return whether the tap starts the round. The head table's first score counts as its bell."""
    playing = tap.action is not TableCommand.TAKE_OVER and not isinstance(tap.action, Result | Undo)
    return playing and table.number == HEAD_TABLE and not room.started


def _pass_the_prop_on(room: Room, tap: Tap) -> None:
    """Forget who was named as having the last bunco, since one rolled after that is later.

    Totals do not say when theirs was rolled. Where it would take a prop, the console asks.
    """
    night = room.night
    if tap.may_be_overtaken:
        claims = RoundClaims(night.round, room.house.rules)
        if (named := claims.latest_naming(BUNCOS)) and not any(claims.claims_since(named)):
            return
    asks = isinstance(tap.action, Totals) and any(each.of == BUNCOS for each in props_at(night))
    if not (asks or isinstance(tap.action, Result)):
        night.round.last_bunco, night.round.last_bunco_named = None, False
        night.round.save(update_fields=["last_bunco", "last_bunco_named"])


def _keep_for_the_host(night: Night, table: Table, tap: Tap, *, relieved: bool = False) -> Refused:
    """Store the tap as a late entry for the host, and return the refusal that says why."""
    rounds = night.rounds.filter(number=tap.round).order_by("opened_at")
    round_ = (rounds.filter(pk=tap.round_id) if tap.round_id else rounds).last()
    if round_ is None or isinstance(tap.action, TableCommand):
        raise Refused("no_such_round", _("Round %(round)s has not begun.") % {"round": tap.round})
    tapped_at = timezone.now() - timedelta(seconds=tap.waited)
    data = tap.data | ({RELIEVED: True} if relieved else {})
    fields = {"round": round_, "data": data, "tapped_at": tapped_at}
    late, is_new = LateEntry.objects.get_or_create(table=table, uid=tap.id, defaults=fields)
    if is_new and night.current:
        save_and_broadcast_table(Room.load(night, table).tables[0])
    if RELIEVED in late.data:
        reason = _(
            "Another phone took over the score in round %(round)s, "
            "so this has gone to the host to count or drop."
        )
    else:
        reason = _(
            "Round %(round)s was already settled, so this has gone to the host to count or drop."
        )
    return Refused("round_closed", reason % {"round": tap.round})
