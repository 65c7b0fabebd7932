"""Take the step of a button at the door, and make the values that those buttons carry.

A value is a ticket's or a booking's id, and then what its page showed: "ID:500" takes $5. So an
undo reverses the one step that it was drawn for, and an old page cannot take another amount.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.reservations import checkin
from bookings.reservations.models import Booking, PaidBy, Taking, Ticket
from bookings.reservations.takings import (
    give_back,
    take_money,
    takings_by_seat,
    undo_giving_back,
    usual_method,
)
from core.accounts.models import User
from core.refusal import Refused
from core.ui.money import format_money

EPOCH = datetime.fromtimestamp(0, UTC)
NO_TAKING = 0  # What a button saw of a seat that was free.


@dataclass(frozen=True, slots=True)
class Tap:
    booking: Booking
    tickets: QuerySet[Ticket]  # One, or the whole party's.
    is_for_all: bool
    saw: int | None  # It is None if the button did not say.
    by: User

    @property
    def name(self) -> str:
        """Return whose button it was."""
        return self.booking.name if self.is_for_all else self.tickets[0].player.name


def stamp(moment: datetime) -> int:
    """Return a time as the number that a button carries."""
    return (moment - EPOCH) // checkin.TICK


@transaction.atomic
def take_step(event: Event, step: str, pk: UUID, saw: int | None, *, by: User) -> None:
    """Take one of `STEPS` for a ticket or a whole booking. One that is done changes nothing."""
    event = lock_event(event.pk)
    tickets = Ticket.objects.filter(Q(pk=pk) | Q(booking=pk), booking__event=event)
    if not (ticket := tickets.first()):
        raise Refused("no_seat", _("Nothing was recorded, because that seat has been given up."))
    booking = event.bookings.get(pk=ticket.booking_id)
    STEPS[step](Tap(booking, tickets, booking.pk == pk, saw, by))


def _check_in(tap: Tap) -> None:
    _check_has_seats(tap)
    checkin.check_in(tap.tickets, by=tap.by)


def _undo_check_in(tap: Tap) -> None:
    times = {stamp(at): at for each in tap.tickets if (at := each.checked_in_at)}
    if at := times.get(max(times, default=0) if tap.saw is None else tap.saw):
        checkin.undo_check_in(tap.tickets.filter(checked_in_at=at), by=tap.by)
    elif times and not tap.is_for_all:
        raise _changed_since(tap)


def _take_payment(tap: Tap) -> None:
    _check_has_seats(tap)
    booking, event = tap.booking, tap.booking.event
    due = booking.owed if tap.is_for_all else booking.tickets.get(pk=tap.tickets[0].pk).due
    if due and tap.saw not in (None, due):
        reason = _("Nothing was recorded for %(name)s, because the amount due is now %(amount)s.")
        values = {"name": tap.name, "amount": format_money(due, event)}
        raise Refused("amount_changed", reason % values)
    if not (tap.is_for_all and event.has_price_list):
        checkin.mark_paid(tap.tickets, by=tap.by)
    elif due:
        take_money(booking, due, usual_method(event), id=uuid4(), by=tap.by)


def _undo_payment(tap: Tap) -> None:
    paying = {seat: taking.pk for seat, taking in takings_by_seat(tap.booking).items()}
    paid = tap.tickets.exclude(paid=None).exclude(paid_by__in=[PaidBy.CARD, PaidBy.ELSEWHERE])
    saw = tap.saw
    if saw is None and tap.is_for_all:
        last = tap.booking.takings.filter(kind=Taking.Kind.TAKEN).last()
        saw = last.pk if last else NO_TAKING
    if seats := [each.pk for each in paid if saw in (None, paying.get(each.pk, NO_TAKING))]:
        checkin.mark_unpaid(paid.filter(pk__in=seats), by=tap.by)
    elif paid and not tap.is_for_all:
        raise _changed_since(tap)


def _give_back(tap: Tap) -> None:
    give_back(tap.booking, expected=tap.saw, by=tap.by)


def _undo_giving_back(tap: Tap) -> None:
    if taking := tap.booking.takings.filter(pk=tap.saw or NO_TAKING).first():
        undo_giving_back(taking, by=tap.by)


def _check_has_seats(tap: Tap) -> None:
    if tap.booking.event.is_cancelled:
        reason = _("Nothing was recorded for %(name)s, because this night is canceled.")
        raise Refused("event_cancelled", reason % {"name": tap.name})
    if not tap.booking.is_confirmed:
        reason = _("Nothing was recorded, because %(name)s no longer has a seat.")
        raise Refused("not_confirmed", reason % {"name": tap.name})


def _changed_since(tap: Tap) -> Refused:
    reason = _("Nothing was undone, because someone has changed %(name)s’s booking since.")
    return Refused("stale", reason % {"name": tap.name})


# By the button's name.
STEPS: dict[str, Callable[[Tap], None]] = {
    "here": _check_in,
    "away": _undo_check_in,
    "paid": _take_payment,
    "unpaid": _undo_payment,
    "give_back": _give_back,
    "not_given_back": _undo_giving_back,
}
