"""Keep the list of money that staff took from each party, and give money back.

The list is only added to. What is paid for each ticket and purchase is written from it, in the
same transaction.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from uuid import UUID, uuid4, uuid5

from django.db import transaction
from django.db.models import F, Q
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.models import MAX_PRICE, Admission, Event
from bookings.events.movements import Method
from bookings.reservations import log_actions
from bookings.reservations.models import (
    STANDING,
    Booking,
    FormerBooker,
    PaidBy,
    Purchase,
    Taking,
    Ticket,
)
from bookings.reservations.saving import follow_bill
from core.accounts.models import User
from core.audit.actions import Money
from core.audit.recording import record
from core.refusal import Invalid, Refused
from core.ui.money import format_money

WITH_A_METHOD = (Taking.Kind.TAKEN, Taking.Kind.GIVEN_BACK)  # Money changed hands.


def usual_method(event: Event) -> Method:
    """Return how money that staff mark as paid has come. A payment link fills no cash box."""
    return Method.OTHER if event.entry == Admission.LINK else Method.CASH


def new_taking(booking: Booking, amount: int, by: User | None, **more: object) -> Taking:
    """Return a taking for this party, not yet saved."""
    event = booking.event
    return Taking(
        event=event, booking=booking, amount=amount, currency=event.currency, by=by, **more
    )


def add_taking(taking: Taking, *, in_full: bool = False) -> Taking:
    """Save a taking, and write on its seats and purchases what is now paid for each.

    With `in_full`, its seats count as paid whatever they cost. Call it with the event locked.
    """
    taking.save()
    booking = taking.booking
    for ticket in booking.tickets.filter(pk__in=taking.by_seat):
        amount = taking.by_seat[str(ticket.pk)]
        ticket.part_paid = ticket.at_door + amount
        if ticket.paid is None or ticket.paid_by == PaidBy.DOOR:
            ticket.paid, ticket.paid_by = None, PaidBy.DOOR
            if amount > 0 and (in_full or not ticket.due):
                ticket.paid, ticket.part_paid = ticket.part_paid, 0
        ticket.save(update_fields=["paid", "paid_by", "part_paid"])
    for purchase, amount in taking.by_purchase.items():
        booking.purchases.filter(pk=purchase).update(at_door=F("at_door") + amount)
    follow_bill(booking)
    return taking


def split_over(taking: Taking, parts: Iterable[tuple[Ticket | Purchase, int]]) -> Taking:
    """Say on an unsaved taking how much of it is for each seat or purchase, and return it."""
    for line, amount in parts:
        if amount:
            shares = taking.by_seat if isinstance(line, Ticket) else taking.by_purchase
            shares[str(line.pk)] = amount
    return taking


def covering(
    lines: Iterable[Ticket | Purchase], amount: int
) -> Iterator[tuple[Ticket | Purchase, int]]:
    """Yield each line with what an amount pays of it, when it pays for them in their order."""
    for line in lines:
        yield line, (part := min(line.due, amount))
        amount -= part


@transaction.atomic
def take_money(
    booking: Booking,
    amount: int,
    method: Method,
    *,
    id: UUID,
    first: Collection[UUID] = (),
    by: User | None = None,
) -> Taking:
    """Record any amount that a party pays, and return the taking. A repeated `id` gets the same.

    It covers the seats or purchases named in `first`, then seats, extras, chances and the gift.
    What is over is to be given back.
    """
    booking = locked(booking)
    if again := Taking.objects.filter(uid=id).first():
        if (again.booking_id, again.amount, again.method) != (booking.pk, amount, method):
            raise Refused("id_reused", _("This page has recorded another payment. Reload it."))
        return again
    if not 0 < amount <= MAX_PRICE:
        reason = _("Enter an amount above zero, and at most %(most)s.")
        raise Invalid("amount", reason % {"most": format_money(MAX_PRICE, booking.event)})
    check_stands(booking)
    lines = sorted(booking.lines, key=lambda each: each.pk not in first)
    taking = new_taking(booking, amount, by, method=method, uid=id)
    record(by, log_actions.MONEY_TAKEN, booking, amount=taking.money, names=[booking])
    return add_taking(split_over(taking, covering(lines, amount)))


@transaction.atomic
def use_spare_money(
    booking: Booking, *, id: UUID | None = None, by: User | None = None
) -> Taking | None:
    """Put money that was to be given back toward what the party owes, and return the taking.

    Return None if it has no such money, or owes nothing.
    """
    booking = locked(booking)
    check_stands(booking)
    if not (amount := min(booking.to_give_back, booking.owed)):
        return None
    taking = new_taking(booking, 0, by, kind=Taking.Kind.MOVED, uid=id or uuid4())
    unneeded = {each: each.door_money - each.at_door for each in booking.lines}
    parts = ((each, part + unneeded[each]) for each, part in covering(booking.lines, amount))
    money = Money(amount, taking.currency)
    record(by, log_actions.SPARE_MONEY_USED, booking, amount=money, name=booking)
    return add_taking(split_over(taking, parts))


@transaction.atomic
def undo_taking(taking: Taking, *, by: User | None = None) -> None:
    """Undo whatever of a taking has not been undone, as though the money had never come.

    Refuse if some of it has since been given back or put to another use.
    """
    booking = locked(taking.booking)
    taking = _as_corrected(booking, taking)
    if taking.kind == Taking.Kind.GIVEN_BACK:
        undo_giving_back(taking, by=by)
    elif taking.kind != Taking.Kind.UNDONE and (undo := rest_undone(booking, taking, by)):
        shares = undo.by_seat | undo.by_purchase
        held = [each.at_door + shares.get(str(each.pk), 0) for each in booking.lines]
        whole = sum(each.amount for each in booking.takings.all()) + undo.amount
        if min(held) < 0 or sum(held) > whole:
            reason = _("Some of that money was given back or used since. Undo that step first.")
            raise Refused("money_moved", reason)
        if taking.kind == Taking.Kind.MOVED:
            record(by, log_actions.SPARE_MONEY_RESTORED, booking, name=booking)
        else:
            record(by, log_actions.TAKING_UNDONE, booking, amount=undo.money, names=[booking])
        add_taking(undo)


def rest_undone(booking: Booking, taking: Taking, by: User | None) -> Taking | None:
    """Return the unsaved undo of all that still stands of a taking, or None if nothing does."""
    if booking.takings.filter(undoes=taking).exists():
        return None
    undo = taking.reversal(by)
    undo.booking = booking
    for part in booking.takings.filter(undoes_part_of=taking):
        undo.undoes, undo.undoes_part_of = None, taking
        undo.amount -= part.amount
        undo.by_seat = {seat: n for seat, n in undo.by_seat.items() if seat not in part.by_seat}
        undo.by_purchase = {
            line: n for line, n in undo.by_purchase.items() if line not in part.by_purchase
        }
    return undo if undo.amount or undo.by_seat or undo.by_purchase else None


@transaction.atomic
def correct_method(taking: Taking, method: Method, *, by: User | None = None) -> None:
    """Record that money was taken or given back in another way than was keyed.

    It adds an undo, and the same taking with this method. That keeps the first one's time and
    taker, and so her cash box. What is paid for does not change, so a draw cannot stand in the way.
    Any part of the same payment that a hand-over put on another bill is corrected with it.
    """
    booking = locked(taking.booking)
    taking = _as_corrected(booking, taking)
    if taking.kind in WITH_A_METHOD and rest_undone(booking, taking, by):
        for part in parts_on_other_bills(taking):
            _record_again(part.booking, part, method, by)
        _record_again(booking, taking, method, by)


def _record_again(booking: Booking, taking: Taking, method: Method, by: User | None) -> None:
    if taking.method == method or not (undo := rest_undone(booking, taking, by)):
        return
    undo.save()
    right = undo.reversal(taking.by)
    right.uid, right.undoes, right.undoes_part_of = correction_id(taking), None, None
    right.kind, right.method, right.at = taking.kind, method, taking.at
    right.original_id = taking.first_id
    right.save()
    follow_bill(booking)
    way = log_actions.METHODS[method].of()
    record(by, log_actions.METHOD_CORRECTED, booking, amount=right.money, name=booking, method=way)


def parts_on_other_bills(taking: Taking) -> list[Taking]:
    """Return the other takings of one payment that was split between a seat and a kept gift."""
    parts = Taking.objects.filter(
        Q(pk=taking.first_id) | Q(original=taking.first_id), kind=Taking.Kind.TAKEN
    )
    return [each for each in parts.exclude(pk=taking.pk) if rest_undone(each.booking, each, None)]


def correction_id(taking: Taking) -> UUID:
    """Return the `uid` that a correction of this taking's method has, if there is one."""
    return uuid5(taking.uid, "corrected")


def _as_corrected(booking: Booking, taking: Taking) -> Taking:
    """Return the taking that has replaced this one with another method, or else this one."""
    while later := booking.takings.filter(uid=correction_id(taking)).first():
        taking = later
    return taking


def check_stands(booking: Booking) -> None:
    """Raise `Refused` unless a party has seats or is a supporter, at a night that is on."""
    if booking.event.is_cancelled:
        reason = _("Nothing was recorded for %(name)s, because this night is canceled.")
        raise Refused("event_cancelled", reason % {"name": booking.name})
    if not booking.stands:
        reason = _("Nothing was recorded, because %(name)s no longer has a seat.")
        if booking.is_active:
            reason = _("Nothing was recorded, because %(name)s does not have a seat yet.")
        raise Refused("not_confirmed", reason % {"name": booking.name})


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
    """Return whether a party stands, or has money that is to be given back or just was."""
    return booking.status in STANDING or bool(booking.to_give_back or last_given_back(booking))


def earlier_payers(booking: Booking, *, before: Taking | None = None) -> list[FormerBooker]:
    """Return those who paid for a booking and then handed it on, perhaps before some taking.

    Only they and the substitute know whether she paid them, so staff ask who gets money back.
    """
    paid = Counter[FormerBooker]()
    for taking in booking.takings.all():
        former = taking.former_booker
        if former and not (before and former.last_taking_id >= before.first_id):
            paid[former] += taking.amount
    return list(+paid)


def way_back(booking: Booking) -> Method:
    """Return how a party's spare money is given back.

    That is in cash, unless it is the whole of a check or of all her checks, or it came another way.
    A bill that shares a payment with another may hold only part of a check.
    """
    amount, takings, held = booking.to_give_back, booking.takings.all(), Counter[str]()
    for taking in takings:
        held[taking.method] += taking.amount
    undone = {each.undoes_id for each in takings}
    taken = (each for each in takings if each.kind == Taking.Kind.TAKEN and each.pk not in undone)
    checks = {each.amount for each in taken if each.method == Method.CHECK}
    is_whole = amount in {held[Method.CHECK], *checks} and not any(e.follows_gift for e in takings)
    if is_whole and amount <= held[Method.CHECK]:
        return Method.CHECK
    return Method.OTHER if held[Method.CASH] < amount <= held[Method.OTHER] else Method.CASH


@transaction.atomic
def give_back(
    booking: Booking, *, expected: int | None = None, by: User | None = None
) -> Taking | None:
    """Record giving a party all of its money that pays for nothing, and return the taking.

    Return None if there is no such money. Refuse if it is not the `expected` amount.
    """
    booking = locked(booking)
    if (amount := booking.to_give_back) <= 0:
        return None
    if expected not in (None, amount):
        reason = _("Nothing was recorded, because %(name)s is now to get %(amount)s back.")
        values = {"name": booking.name, "amount": format_money(amount, booking.event)}
        raise Refused("amount_changed", reason % values)
    taking = new_taking(booking, -amount, by, kind=Taking.Kind.GIVEN_BACK, method=way_back(booking))
    standing = booking.standing_lines
    split_over(taking, ((e, e.door_money * (e in standing) - e.at_door) for e in booking.lines))
    record(by, log_actions.GIVEN_BACK, booking, amount=taking.money, name=booking)
    return add_taking(taking)


@transaction.atomic
def undo_giving_back(taking: Taking, *, by: User | None = None) -> None:
    """Undo giving money back. It pays again for those of its seats that are still unpaid."""
    booking = locked(taking.booking)
    if taking.kind != Taking.Kind.GIVEN_BACK or booking.takings.filter(undoes=taking).exists():
        return
    undo = taking.reversal(by)
    unpaid = {str(each.pk) for each in booking.tickets.filter(paid=None)}
    undo.by_seat = {seat: amount for seat, amount in undo.by_seat.items() if seat in unpaid}
    undo.booking = booking
    add_taking(undo)
    record(by, log_actions.GIVING_BACK_UNDONE, booking, amount=undo.money, name=booking)


def locked(booking: Booking) -> Booking:
    """Lock a booking's event, and return the booking as it now is."""
    return lock_event(booking.event_id).bookings.get(pk=booking.pk)
