"""Keep the list of money that staff took from each party, and give money back.

The list is only added to. Each ticket's `paid` is written from it, in the same transaction.
"""

from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.models import Admission, Event
from bookings.events.movements import Method
from bookings.reservations import log_actions
from bookings.reservations.models import Booking, PaidBy, Taking
from core.accounts.models import User
from core.audit.recording import record
from core.refusal import Refused
from core.ui.money import format_money


def usual_method(event: Event) -> Method:
    """Return how money that staff mark as paid has come. A payment link fills no cash box."""
    return Method.OTHER if event.entry == Admission.LINK else Method.CASH


def new_taking(booking: Booking, amount: int, by: User | None, **more: object) -> Taking:
    """Return a taking for this party, not yet saved."""
    event = booking.event
    return Taking(
        event=event, booking=booking, amount=amount, currency=event.currency, by=by, **more
    )


def add_taking(taking: Taking) -> Taking:
    """Save a taking, and mark its seats as paid or unpaid. Call it with the event locked."""
    taking.save()
    for seat, amount in taking.by_seat.items():
        ticket = taking.booking.tickets.filter(pk=seat)
        ticket.update(paid=amount if amount > 0 else None, paid_by=PaidBy.DOOR)
    Booking.objects.filter(pk=taking.booking_id).update(updated_at=timezone.now())
    return taking


def takings_by_seat(booking: Booking) -> dict[UUID, Taking]:
    """Return the taking that pays for each of a party's seats, by ticket id."""
    latest = {seat: each for each in booking.takings.all() for seat in each.by_seat}
    return {
        ticket.pk: latest[str(ticket.pk)]
        for ticket in booking.tickets.all()
        if ticket.paid and ticket.paid_by == PaidBy.DOOR and str(ticket.pk) in latest
    }


def last_given_back(booking: Booking) -> Taking | None:
    """Return the party's latest taking if that gave money back, and so can be undone."""
    takings = list(booking.takings.all())
    return takings[-1] if takings and takings[-1].kind == Taking.Kind.GIVEN_BACK else None


def is_listed_at_the_door(booking: Booking) -> bool:
    """Return whether a party has seats, or money that is to be given back or just was."""
    return booking.is_confirmed or bool(booking.to_give_back or last_given_back(booking))


@transaction.atomic
def give_back(
    booking: Booking, *, expected: int | None = None, by: User | None = None
) -> Taking | None:
    """Record giving a party all of its money that pays for no seat, and return the taking.

    Return None if there is no such money. Refuse if it is not the `expected` amount.
    """
    booking = _locked(booking)
    if (amount := booking.to_give_back) <= 0:
        return None
    if expected not in (None, amount):
        reason = _("Nothing was recorded, because %(name)s is now to get %(amount)s back.")
        values = {"name": booking.name, "amount": format_money(amount, booking.event)}
        raise Refused("amount_changed", reason % values)
    unused = booking.tickets.filter(pk__in=[] if booking.can_come_in else takings_by_seat(booking))
    taking = new_taking(
        booking,
        -amount,
        by,
        kind=Taking.Kind.GIVEN_BACK,
        method=booking.takings.filter(kind=Taking.Kind.TAKEN).latest("pk").method,
        by_seat={str(each.pk): -(each.paid or 0) for each in unused},
    )
    record(by, log_actions.GIVEN_BACK, booking, amount=taking.money, name=booking)
    return add_taking(taking)


@transaction.atomic
def undo_giving_back(taking: Taking, *, by: User | None = None) -> None:
    """Undo giving money back. It pays again for those of its seats that are still unpaid."""
    booking = _locked(taking.booking)
    if taking.kind != Taking.Kind.GIVEN_BACK or booking.takings.filter(undoes=taking).exists():
        return
    undo = taking.reversal(by)
    unpaid = {str(each.pk) for each in booking.tickets.filter(paid=None)}
    undo.by_seat = {seat: amount for seat, amount in undo.by_seat.items() if seat in unpaid}
    add_taking(undo)
    record(by, log_actions.GIVING_BACK_UNDONE, booking, amount=undo.money, name=booking)


def _locked(booking: Booking) -> Booking:
    return lock_event(booking.event_id).bookings.get(pk=booking.pk)
