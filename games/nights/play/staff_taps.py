"""Records in the venue's log what a member of staff does at a score pad."""

from core.accounts.models import User
from core.audit.recording import record
from games.nights import log_actions
from games.nights.models import Table
from games.nights.play.taps import TableCommand, Tap, Undo


def record_staff_tap(table: Table, tap: Tap, by: User) -> None:
    """Record a tap that has just been stored.

    Each entry says who made it, and a round has dozens, so only her first at the table is logged.
    Every undo is, since she can undo what a player cannot.
    """
    night = table.night
    if isinstance(tap.action, Undo):
        action = log_actions.TAP_UNDONE
    elif tap.action is TableCommand.START:
        action = log_actions.ROUND_STARTED
    elif tap.action is TableCommand.TAKE_OVER:
        action = log_actions.SCORE_TAKEN_OVER
    elif night.round.entries.filter(table=table, by=by).exclude(uid=tap.id).exists():
        return
    else:
        action = log_actions.SCORE_KEPT
    record(by, action, night.event, table=table.number, round=tap.round)
