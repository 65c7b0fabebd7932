"""Lets the host correct any table, in the round in play or long after."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from uuid import UUID, uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.audit.actions import Phrase
from core.audit.recording import record
from core.refusal import Refused
from games.nights.display.labels import outcome_text
from games.nights.hosting.disproved_namings import withdrawing_disproved_namings
from games.nights.hosting.result_actions import (
    AT_TABLE,
    ENTRY_UNDONE,
    NOTED,
    RESULT_CHANGED,
    TablePhrases,
)
from games.nights.hosting.rounds import announce_results
from games.nights.house import House
from games.nights.models import Night, Round, RoundCard, Table
from games.nights.play.scoring import enter_tap, store_if_undone
from games.nights.play.taps import Tap, Undo
from games.nights.storage import cards
from games.nights.storage.entries import entry_data, load_log, store_entry
from games.nights.storage.locks import lock_night
from games.nights.storage.room import Room, TableInPlay
from games.nights.storage.seats import load_seatings
from games.rules.cards import last_buncos, round_cards
from games.rules.entries import Confirm, Result, RollOff, Score, leader_of
from games.rules.errors import RuleError
from games.rules.log import Log
from games.rules.table import Table as TableState
from games.rules.table import Way


@dataclass
class TableCorrection:
    """Holds one table of one round while the host corrects it.

    The night is under its exclusive lock.
    """

    night: Night
    round: Round
    row: Table
    by: User

    def table(self) -> TableInPlay:
        """Load the table as it stands now."""
        return Room.load(self.night, self.row, round_=self.round, full_names=True).tables[0]

    def enter(self, action: Result | RollOff | Undo | Tap, *, may_ring: bool = False) -> None:
        """Check and store one entry, whether the round is open or closed.

        Only an entry that `may_ring` can add the bell to a round that closed without one.
        """
        tap = action if isinstance(action, Tap) else Tap(uuid4(), self.round.number, action)
        if self.round.is_open:
            enter_tap(self.row, tap, host=self.by)
            return
        if store_if_undone(self.round, self.row, tap, self.by):
            return
        # Only an undo can depend on the other tables.
        only = None if isinstance(tap.action, Undo) else self.row
        house = House.stored(self.night.rules)
        before = load_log(self.round, house.rules, only)
        after = tap.applied_to(before, self.row.number, keep_bell=True, customs=house.customs)
        rung = after.bell if may_ring and not before.bell else None
        if after.bell != before.bell and not rung:
            raise Refused("no_bell", _("That would ring the bell in a round that has closed."))
        if after is not before:
            store_entry(self.round, self.row, tap.data, uid=tap.id, by=self.by)
        if rung:
            store_entry(self.round, None, entry_data(rung), by=self.by)

    def note(self, text: str | Phrase) -> None:
        """Add a line about this table to the night's log. Only a phrase can be translated."""
        where = {"round": self.round.number, "table": self.row.number}
        if isinstance(text, Phrase):
            record(self.by, AT_TABLE, self.night, **where, what=text)
        else:
            record(self.by, NOTED, self.night, **where, reason=str(text))

    def change_since(self, before: TableInPlay) -> dict[str, Phrase]:
        """Return the table's result `before` and `after`, as parameters for the log."""
        tables = {"before": before, "after": self.table()}
        return {when: TablePhrases(table).outcome() for when, table in tables.items()}


@contextmanager
def correcting_table(round_: Round, number: int, by: User) -> Iterator[TableCorrection]:
    """Lock the night, and yield a correction of one table.

    If the round is closed, its cards, the prizes and the standings are updated afterward.
    """
    with transaction.atomic():
        night = lock_night(round_.night_id)
        round_.refresh_from_db()
        if round_.status == Round.Status.DROPPED or number > round_.table_count:
            raise Refused("no_such_round", _("That table is not part of a round that counts."))
        correction = TableCorrection(night, round_, night.tables.get(number=number), by)
        with withdrawing_disproved_namings(night, round_, number, by):
            yield correction
        if round_.is_closed:
            _recount_closed_round(correction)


def _recount_closed_round(correction: TableCorrection) -> None:
    table = correction.table()
    if not table.state.winner:
        reason = _("That would leave the table with no winner. Enter its result instead.")
        raise Refused("no_winner", reason)
    log = load_log(correction.round, table.state.rules)
    _keep_prop_with_its_holder(correction.round, log)
    cards.store_round_cards(correction.round, log)
    if correction.night.is_finished:
        cards.store_night_cards(correction.night)
    announce_results(lock_night(correction.night.pk))


def _keep_prop_with_its_holder(round_: Round, log: Log) -> None:
    """Keep the prop with its holder, as long as she still has a bunco in this round.

    A correction goes to the end of the log, but its buncos were not rolled last.
    """
    if round_.last_bunco_named:
        return
    held = round_.cards.filter(last_bunco=RoundCard.LastBunco.IN_THE_ROOM)
    holder = held[0].entrant if len(held) == 1 else None
    (seating,) = load_seatings([round_])
    keeps = holder and round_cards(log.round, seating)[holder.name].buncos
    log_agrees = holder and last_buncos(log.round, seating)[-1:] == [frozenset([holder.name])]
    round_.last_bunco = holder if keeps and not log_agrees else None
    round_.save(update_fields=["last_bunco"])


def give_result(
    round_: Round, number: int, result: Result | int, *, seen: str = "", by: User
) -> None:
    """Replace the table's entries. Given only the winning team, it keeps what it can of them.

    `seen` is the table's mark when the host looked, so that she never overwrites news unawares.
    """
    with correcting_table(round_, number, by) as correction:
        before = correction.table()
        whole = result if isinstance(result, Result) else result_with_winner(before, result)
        if _already_says(before, whole):
            return
        overwrites = isinstance(result, Result) or before.state.winner not in (None, result)
        if seen and seen != before.mark and overwrites:
            reason = _("Table %(table)s has changed since you looked. It is now: %(now)s.")
            raise Refused("changed", reason % {"table": number, "now": outcome_text(before)})
        correction.enter(whole)
        correction.note(RESULT_CHANGED.of(**correction.change_since(before)))


def _already_says(table: TableInPlay, result: Result) -> bool:
    """Return whether the table is settled with this very result."""
    state = table.state
    is_settled = state.way is Way.RESULT or table.room.round.is_closed
    return (
        is_settled and state.winner == result.winner and _as_result(state, result.winner) == result
    )


def _as_result(state: TableState, winner: int) -> Result:
    score = state.score if state.way and state.has_score else None
    return Result(winner, score, state.buncos, state.minis, state.wipeouts, state.named)


def result_with_winner(table: TableInPlay, winner: int) -> Result:
    """Return the table's result with this winner, keeping what it can.

    A score that says otherwise is left out, and comes back when its own winner is named again.
    """
    result = _as_result(table.state, winner)
    score = result.score
    if score is None and table.state.winner != winner:
        score = _score_before_results(table)
    return replace(result, score=score if score and leader_of(score) in (None, winner) else None)


def _score_before_results(table: TableInPlay) -> Score | None:
    """Return the last score that a table had, before results that name only a winner."""
    log, number = table.room.log, table.row.number
    lines = [each for each in log.with_replaced if each.table in (number, None)]
    for at, line in reversed(list(enumerate(lines))):
        if isinstance(line.entry, Result) and line.entry.score:
            return line.entry.score
        if line.table and not isinstance(line.entry, Result | Confirm):
            with suppress(RuleError):
                return Log.of(log.start, lines[: at + 1]).round.table(number).score
    return None


def undo_entry(round_: Round, number: int, entry_id: UUID, *, by: User) -> None:
    """Undo one of a table's entries, and note it in the night's log."""
    with correcting_table(round_, number, by) as correction:
        table = correction.table()
        correction.enter(Undo(entry_id))
        (undone,) = (line for line in table.lines if line.id == str(entry_id))
        entry = TablePhrases(table).entry(undone.entry)
        correction.note(ENTRY_UNDONE.of(entry=entry, **correction.change_since(table)))
