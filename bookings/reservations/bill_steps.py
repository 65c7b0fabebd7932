"""Take the steps of a door that shows bills, and keep a volunteer to those that she may take.

The buttons carry values as `door_steps.py` describes.
"""

from uuid import UUID, uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.movements import Method
from bookings.reservations.desks import Desk
from bookings.reservations.door_steps import STEPS, take_step
from bookings.reservations.models import Booking, Purchase, Taking, Ticket
from bookings.reservations.takings import check_stands, take_money, undo_taking
from core.refusal import Refused
from core.ui.money import format_money

TAKE_CASH, UNDO_TAKING = "cash", "no_cash"
FOR_VOLUNTEERS = frozenset({"here", "away", TAKE_CASH, UNDO_TAKING})


def steps_at(desk: Desk) -> frozenset[str]:
    """Return the names of the buttons that work at this desk."""
    return FOR_VOLUNTEERS.union(STEPS) if desk.is_staff else FOR_VOLUNTEERS


@transaction.atomic
def take_step_at(desk: Desk, step: str, pk: UUID, saw: int | None) -> None:
    """Take one of `steps_at(desk)` for a ticket or a whole booking."""
    if step in STEPS:
        take_step(desk.event, step, pk, saw, by=desk.user)
        return
    event = lock_event(desk.event.pk)
    seat = Ticket.objects.filter(pk=pk, booking__event=event).first()
    if not (booking := event.bookings.filter(pk=seat.booking_id if seat else pk).first()):
        raise Refused("no_seat", _("Nothing was recorded, because that seat has been given up."))
    if step == TAKE_CASH:
        _take_cash(desk, booking, seat, saw)
    elif taking := booking.takings.filter(pk=saw or 0).first():
        check_may_undo(desk, taking)
        undo_taking(taking, by=desk.user)


def _take_cash(desk: Desk, booking: Booking, seat: Ticket | None, saw: int | None) -> None:
    """Take all that a party or one seat owes, if that is what the button said."""
    check_stands(booking)
    due, name = (seat.due, seat.player.name) if seat else (booking.owed, booking.name)
    if due and due == saw:
        first = [seat.pk] if seat else []
        take_money(booking, due, Method.CASH, id=uuid4(), first=first, by=desk.user)
    elif due:
        reason = _("Nothing was recorded for %(name)s, because the amount due is now %(amount)s.")
        values = {"name": name, "amount": format_money(due, desk.event)}
        raise Refused("amount_changed", reason % values)
    elif not ((hers := latest_cash_at(desk, booking)) and hers.amount == saw):
        # She may hold money that someone else has taken too, or that a draw took off the bill.
        reason = _(
            "Nothing was recorded, because %(name)s owes nothing now. "
            "If you have just taken her money, give it back."
        )
        raise Refused("already_paid", reason % {"name": name})


def latest_cash_at(desk: Desk, booking: Booking) -> Taking | None:
    """Return the party's latest taking, if it is cash that this desk took, and not for a sale."""
    for taking in list(booking.takings.all())[-1:]:
        is_cash = (taking.kind, taking.method) == (Taking.Kind.TAKEN, Method.CASH)
        sales = (each.sale for each in booking.lines if isinstance(each, Purchase))
        is_hers = taking.by_id == desk.user.pk and not taking.follows_gift
        if is_cash and is_hers and taking.uid not in sales:
            return taking
    return None


def may_undo(desk: Desk, taking: Taking) -> bool:
    return desk.is_staff or taking.by_id == desk.user.pk


def check_may_undo(desk: Desk, taking: Taking) -> None:
    if not may_undo(desk, taking):
        reason = _("Nothing was undone, because someone else took that. Ask the host.")
        raise Refused("not_hers", reason, status=403)
