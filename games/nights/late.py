"""Entries that came after their round had closed, for the host to accept or drop."""

from uuid import UUID, uuid5

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.refusal import Refused
from games.nights.corrections import Desk, desk_at
from games.nights.facts import ON_SCREEN
from games.nights.locks import lock_night
from games.nights.models import LateEntry, Night, Round
from games.nights.prompts import outcome_text
from games.nights.record import record
from games.nights.streams import night_changed
from games.nights.taps import Tap, Undo, read_action
from games.rules.entries import Confirm, Result, RollOff
from games.rules.table import Phase


def waiting_entries(night: Night) -> QuerySet[LateEntry]:
    """A confirmation that came late needs nobody's attention: closing the round confirmed it."""
    late = LateEntry.objects.filter(round__night=night, status=LateEntry.Status.WAITING)
    return late.exclude(data__type="confirm").order_by("pk")


@transaction.atomic
def drop_late(round_: Round, number: int, *, by: User) -> None:
    night = lock_night(round_.night_id)
    if (
        count := waiting_entries(night)
        .filter(round=round_, table__number=number)
        .update(status=LateEntry.Status.DROPPED)
    ):
        text = _("Round %(round)s, table %(table)s: dropped late entries (%(count)s).")
        record(night, by, text % {"round": round_.number, "table": number, "count": count})
        night_changed(night)


@transaction.atomic
def accept_late(round_: Round, number: int, *, by: User) -> list[str]:
    """Count one table's late entries in their own round. Gives the reason for any that cannot.

    They take the place of whatever closed the table without them: its confirmation, its roll-off
    or the host's result. If that leaves it tied, the earlier winner stands.
    """
    night = lock_night(round_.night_id)
    late = list(waiting_entries(night).filter(round=round_, table__number=number))
    # A round that was taken back and begun again keeps its number.
    counting = (
        night.rounds.exclude(status=Round.Status.DROPPED).filter(number=round_.number).first()
    )
    if counting is None:
        raise Refused(
            "no_such_round", _("Round %(round)s has not begun.") % {"round": round_.number}
        )
    if not late:
        return []
    with desk_at(counting, number, by) as desk:
        before = desk.table()
        while (lines := desk.table().lines) and isinstance(
            lines[-1].entry, Confirm | RollOff | Result
        ):
            desk.enter(Undo(UUID(lines[-1].id)))
        reasons = [reason for entry in late if (reason := _accept(desk, entry))]
        if len(reasons) == len(late):
            raise Refused("none_accepted", reasons[0])
        if before.state.decided and desk.table().state.phase is Phase.TIED:
            desk.enter(RollOff(before.state.decided))
        change = _(
            "accepted late entries (%(count)s). It was “%(before)s”, and is now “%(after)s”."
        )
        desk.note(
            change
            % {
                "count": len(late) - len(reasons),
                "before": outcome_text(before),
                "after": outcome_text(desk.table()),
            }
        )
    night_changed(lock_night(night.pk))
    return reasons


def _accept(desk: Desk, late: LateEntry) -> str | None:
    """An entry of a round that was taken back is stored there under its id, so needs another."""

    def renamed(uid: UUID) -> UUID:
        return uid if late.round_id == desk.round.pk else uuid5(desk.round.pk, str(uid))

    action = read_action(late.data)
    action = Undo(renamed(action.undoes)) if isinstance(action, Undo) else action
    try:
        desk.enter(
            Tap(renamed(late.uid), desk.round.number, action, on_screen=ON_SCREEN in late.data)
        )
    except Refused as refusal:
        return refusal.reason
    late.status = LateEntry.Status.ACCEPTED
    late.save(update_fields=["status"])
    return None
