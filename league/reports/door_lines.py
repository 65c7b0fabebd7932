"""List an event's takings at the door and its free seats, for the ledger."""

from collections.abc import Iterator
from dataclasses import replace

from django.db.models import Q
from django.utils.translation import gettext

from bookings.events.models import Event
from bookings.reservations.models import Booking, PaidBy, Taking, Ticket
from bookings.reservations.moved_takings import moved_purchases
from bookings.reservations.takings import earlier_payers
from core.ui.money import format_money
from league.reports.lines import Kind, Line, join_notes, movement_line, seats_in_words

AT_THE_DOOR = (PaidBy.DOOR, PaidBy.GIFT)


def door_lines(event: Event) -> Iterator[Line]:
    """Yield a line for each taking, and one for each party's free seats, party by party."""
    free = Ticket.objects.filter(booking__event=event, paid=0, paid_by__in=AT_THE_DOOR)
    parties = event.bookings.filter(
        Q(pk__in=event.takings.values("booking")) | Q(pk__in=free.values("booking"))
    )
    parts = ("tickets__player", "takings__by", "purchases", "former_bookers__player")
    for booking in parties.prefetch_related(*parts).order_by("created_at"):
        yield from _party_lines(booking)


def _party_lines(booking: Booking) -> Iterator[Line]:
    takings = [each for each in booking.takings.all() if each.amount]
    free = [
        each for each in booking.tickets.all() if each.paid == 0 and each.paid_by in AT_THE_DOOR
    ]
    note = _note_on_canceling(booking, takings)
    last = next((each for each in reversed(takings) if not each.follows_gift), None)
    for taking in takings:
        # Release 0.1.0 had one line for a party's money and its free seats together.
        with_it, free = (free, []) if taking.at is None else ([], free)
        what = join_notes(*_about(taking, with_it), taking == (last or takings[-1]) and note)
        yield movement_line(Kind.DOOR, taking.payer_name, what, taking)
    yield from _spare_money_lines(booking)
    if free:
        what = join_notes(seats_in_words(len(free)), _gifts_in_words(free), not takings and note)
        yield Line(Kind.DOOR, booking.name, what, 0)


def _note_on_canceling(booking: Booking, takings: list[Taking]) -> str:
    """Return what a canceled party has yet to get back, or "" if it stands or has had it all."""
    if booking.stands or (takings and not booking.to_give_back):
        return ""
    if takings and (booking.spent_lines or any(each.amount < 0 for each in takings)):
        amount = format_money(booking.to_give_back, booking.event)
        return gettext("Canceled, with %(amount)s to give back") % {"amount": amount}
    return gettext("Canceled, and not given back")


def _spare_money_lines(booking: Booking) -> Iterator[Line]:
    """Yield a line of no amount for each new use of spare money that is still on this bill."""
    takings = booking.takings.all()
    undone, gone = {each.undoes_id for each in takings}, moved_purchases(takings)
    for each in takings:
        if each.kind == Taking.Kind.MOVED and each.pk not in undone and each.new_uses.keys() - gone:
            line = movement_line(Kind.DOOR, each.payer_name, join_notes(*_about(each, [])), each)
            yield replace(line, method="")


def _about(taking: Taking, free: list[Ticket]) -> Iterator[str]:
    """Yield what a taking was: its kind, its seats, whose if not all, and its purchases."""
    if taking.follows_gift:
        yield gettext("Moved from the seat’s bill to her own")
    elif taking.kind == Taking.Kind.GIVEN_BACK:
        yield gettext("Given back")
        if names := ", ".join(map(str, earlier_payers(taking.booking, before=taking))):
            yield gettext("%(names)s had paid, and handed the seat on") % {"names": names}
    elif taking.kind == Taking.Kind.MOVED:
        amount = format_money(taking.amount_used, taking.booking.event)
        yield gettext("%(amount)s of spare money put to a new use") % {"amount": amount}
    elif taking.kind == Taking.Kind.UNDONE:
        yield gettext("Payment undone") if taking.amount < 0 else gettext("Giving back undone")
    if seats := len(taking.by_seat.keys() | {str(each.pk) for each in free}):
        yield seats_in_words(seats)
    yield _gifts_in_words(free)
    party = taking.booking.tickets.all()
    if taking.at and len(taking.by_seat) < len(party):
        yield ", ".join(each.player.name for each in party if str(each.pk) in taking.by_seat)
    bought = (each for each in taking.booking.purchases.all() if str(each.pk) in taking.by_purchase)
    yield from dict.fromkeys(each.label for each in bought)


def _gifts_in_words(tickets: list[Ticket]) -> str:
    count = sum(each.paid_by == PaidBy.GIFT for each in tickets)
    return gettext("%(count)s free") % {"count": count} if count else ""
