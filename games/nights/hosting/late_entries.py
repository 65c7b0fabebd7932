"""Lets the host count or drop entries that came after their table had closed or changed phones."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import groupby, islice
from uuid import UUID, uuid5

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.audit.recording import record
from core.refusal import Refused
from games.nights.display.labels import entry_label, outcome_text
from games.nights.hosting.corrections import TableCorrection, correcting_table, result_with_winner
from games.nights.hosting.result_actions import AT_TABLE, LATE_COUNTED, LATE_DROPPED
from games.nights.live.broadcast import save_and_refresh_pages
from games.nights.models import Entry, LateEntry, Night, Round
from games.nights.play.scoring import RELIEVED
from games.nights.play.taps import Tap, Undo, read_action
from games.nights.storage.entries import ON_SCREEN, UNDO
from games.nights.storage.locks import lock_night
from games.nights.storage.room import Room
from games.rules.entries import NONE_EACH, BySeat, Confirm, Result, RollOff, named_counts
from games.rules.table import Phase, Table, Way


@dataclass(frozen=True)
class LateBatch:
    """Holds one table's late entries for one round. `stands` is its result without them."""

    round: Round
    table: int
    stands: str
    can_count: bool
    entries: list[tuple[int, str, bool]]  # Id, label, and whether it was tapped before the close.
    relieved: frozenset[int] = frozenset()  # The ids of those from a phone that was relieved.


def waiting_entries(night: Night) -> QuerySet[LateEntry]:
    """Return the late entries that the host has yet to count or drop.

    Confirmations are left out, since closing the round confirmed every table.
    """
    late = LateEntry.objects.filter(round__night=night, status=LateEntry.Status.WAITING)
    return late.exclude(data__type="confirm").order_by("pk")


def late_batches(night: Night, most: int) -> list[LateBatch]:
    """Return the waiting entries, grouped by round and table, in at most `most` batches."""
    entries = (
        waiting_entries(night).select_related("round", "table").order_by("round", "table", "pk")
    )
    found = []
    for (round_, row), group in islice(
        groupby(entries, lambda each: (each.round, each.table)), most
    ):
        counting = round_to_count_in(round_, row.number)
        (table,) = Room.load(night, row, round_=counting or round_, full_names=True).tables
        listed, relieved = [], set()
        for late in group:
            action = read_action(late.data)
            label = _("Undo") if isinstance(action, Undo) else entry_label(table, action)
            listed.append(
                (late.pk, label, not round_.closed_at or late.tapped_at <= round_.closed_at)
            )
            if RELIEVED in late.data:
                relieved.add(late.pk)
        stands = outcome_text(table)
        found.append(
            LateBatch(round_, row.number, stands, bool(counting), listed, frozenset(relieved))
        )
    return found


def round_to_count_in(round_: Round, number: int) -> Round | None:
    """Return the round in which a table's late entries can count, or None.

    Entries of a round that was taken back can count once the same four sit down to it again.
    """
    if round_.status != Round.Status.DROPPED:
        return round_

    def chairs(of: Round) -> set[tuple[int | None, int]]:
        return set(of.seats.filter(table=number).values_list("number", "entrant"))

    rounds = Round.objects.filter(night=round_.night_id, number=round_.number)
    again = rounds.exclude(status=Round.Status.DROPPED).first()
    return again if again and chairs(again) and chairs(again) == chairs(round_) else None


@transaction.atomic
def drop_late(round_: Round, number: int, ids: Collection[int], *, by: User) -> None:
    """Mark some of a table's late entries as dropped, so that they never count."""
    night = lock_night(round_.night_id)
    late = waiting_entries(night).filter(round=round_, table__number=number, pk__in=ids)
    if count := late.update(status=LateEntry.Status.DROPPED):
        what = LATE_DROPPED.of(count=count)
        record(by, AT_TABLE, night, round=round_.number, table=number, what=what)
        save_and_refresh_pages(night)


@transaction.atomic
def accept_late(round_: Round, number: int, ids: Collection[int], *, by: User) -> list[str]:
    """Count some late entries in their own round. Return the reason for any that cannot count.

    They take the place of whatever closed the table without them: its confirmation, its roll-off
    or the host's result. If that leaves it tied, the earlier winner stands. So does the host's
    result in a closed round, if they stop short of deciding the table. It then gains their rolls.
    """
    night = lock_night(round_.night_id)
    round_.refresh_from_db()
    late = list(waiting_entries(night).filter(round=round_, table__number=number, pk__in=ids))
    if not late:
        return []
    counting = round_to_count_in(round_, number)
    if counting is None:
        raise Refused("other_seats", _("That round has not begun again with the same four."))
    with correcting_table(counting, number, by) as correction:
        before = correction.table()
        while (lines := correction.table().lines) and isinstance(
            lines[-1].entry, Confirm | RollOff | Result
        ):
            correction.enter(Undo(UUID(lines[-1].id)))
        beneath = correction.table().state
        undos = {each.data["undoes"]: each.uid for each in late if each.data["type"] == UNDO}
        outcomes = [_accept(correction, each, undos.get(str(each.uid))) for each in late]
        reasons = [reason for reason in outcomes if reason]
        if len(reasons) == len(late):
            raise Refused("none_accepted", reasons[0])
        after, winner = correction.table().state, before.state.decided
        if winner and after.phase is Phase.TIED:
            correction.enter(RollOff(winner))
        elif winner and not after.winner and counting.is_closed and before.state.way is Way.RESULT:
            correction.enter(_with_late_rolls(result_with_winner(before, winner), beneath, after))
        change = correction.change_since(before)
        correction.note(LATE_COUNTED.of(count=len(late) - len(reasons), **change))
    save_and_refresh_pages(lock_night(night.pk))
    return reasons


def _with_late_rolls(result: Result, beneath: Table, after: Table) -> Result:
    """Return the host's result with the rolls of a table's taps, counting none of them twice.

    `beneath` is the table as its earlier taps left it, and `after` includes the late ones.
    """

    def merged(hers: BySeat, earlier: BySeat, now: BySeat) -> BySeat:
        # Rolls that she added to the earlier taps may be the very ones that came late.
        return tuple(
            max(given, tapped) if given > was else max(given + tapped - was, 0)
            for given, was, tapped in zip(hers, earlier, now, strict=True)
        )

    named = [dict(each.named) for each in (result, beneath, after)]
    names = {name for each in named for name in each}
    return replace(
        result,
        buncos=merged(result.buncos, beneath.buncos, after.buncos),
        minis=merged(result.minis, beneath.minis, after.minis),
        wipeouts=merged(result.wipeouts, beneath.wipeouts, after.wipeouts),
        named=named_counts(
            {name: merged(*(each.get(name, NONE_EACH) for each in named)) for name in names}
        ),
    )


def _accept(correction: TableCorrection, late: LateEntry, undone_by: UUID | None) -> str | None:
    """Count one late entry. Return the reason if it cannot count.

    One whose undo is counted along with it has no effect, even for a moment.
    """

    def id_to_store(uid: UUID) -> UUID:
        """Return the id to store an entry under.

        An entry of a round that was taken back is already stored under its own id.
        """
        return uid if late.round_id == correction.round.pk else uuid5(correction.round.pk, str(uid))

    action = read_action(late.data)
    action = Undo(id_to_store(action.undoes)) if isinstance(action, Undo) else action
    tap = Tap(
        id_to_store(late.uid),
        correction.round.number,
        action,
        on_screen=ON_SCREEN in late.data,
        waited=(timezone.now() - late.tapped_at).total_seconds(),
        undone_by=id_to_store(undone_by) if undone_by and not isinstance(action, Undo) else None,
    )
    try:
        if not Entry.objects.filter(table=correction.row, uid=tap.id).exists():
            correction.enter(tap, may_ring=True)
    except Refused as refusal:
        return refusal.reason
    late.status = LateEntry.Status.ACCEPTED
    late.save(update_fields=["status"])
    return None
