"""Record an event's other income and its expenses. Each step adds a row, as does an undo."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.causes import log_actions
from bookings.causes.models import MAX_AMOUNT, MAX_LINES, LedgerEntry
from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.events.movements import Method
from core.accounts.models import User
from core.audit.recording import record
from core.refusal import Invalid, Refused


@transaction.atomic
def add_entry(
    event: Event,
    amount: int,
    what: str,
    method: Method = Method.OTHER,
    *,
    id: UUID,
    by: User | None = None,
) -> LedgerEntry:
    """Add income, or an expense if `amount` is below zero. A repeated `id` gets the same entry."""
    event = lock_event(event.pk)
    if first := LedgerEntry.objects.filter(uid=id).first():
        if (first.event_id, first.amount, first.what) != (event.pk, amount, what):
            raise Refused("id_reused", _("That id was already used for another entry."), field="id")
        return first
    if not 0 < abs(amount) <= MAX_AMOUNT:
        raise Invalid("amount", _("Enter an amount other than zero."))
    if LedgerEntry.objects.filter(event=event, undoes=None).count() >= MAX_LINES:
        reason = _("A night can have at most %(most)s entries.")
        raise Refused("too_many_entries", reason % {"most": MAX_LINES})
    entry = LedgerEntry.objects.create(
        uid=id, event=event, amount=amount, currency=event.currency, method=method, what=what, by=by
    )
    action = log_actions.INCOME_ADDED if entry.is_income else log_actions.EXPENSE_ADDED
    record(by, action, event, amount=entry.money, reason=what)
    return entry


@transaction.atomic
def undo_entry(entry: LedgerEntry, *, by: User | None = None) -> LedgerEntry:
    """Add the entry that undoes this one, and return it. A repeat changes nothing."""
    event = lock_event(entry.event_id)
    if entry.undoes_id:
        raise Refused("is_an_undo", _("An undo cannot be undone. Enter the amount again instead."))
    if first := LedgerEntry.objects.filter(undoes=entry).first():
        return first
    undo = entry.reversal(by)
    undo.save()
    action = log_actions.INCOME_UNDONE if entry.is_income else log_actions.EXPENSE_UNDONE
    record(by, action, event, amount=entry.money, reason=entry.what)
    return undo
