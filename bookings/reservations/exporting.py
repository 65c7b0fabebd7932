"""Export an event's bookings as rows, one for each person."""

from collections import Counter
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from bookings.events.models import Event
from bookings.reservations.models import Booking, Purchase, Ticket
from core.sheets.writing import Cell
from core.ui.money import major_units


def guest_rows(event: Event) -> Iterator[list[Cell]]:
    """Yield a row of headings, and then a row for each ticket.

    What belongs to a whole party is on its booker's row, so that any column can be summed.
    """
    parties = event.bookings.order_by("created_at", "pk")
    bookings = list(
        parties.prefetch_related("tickets__player", "tickets__kind", "purchases__extra")
    )
    people = [ticket for each in bookings for ticket in each.tickets.all()]
    asked = [question for each in people for question in _answers(each)]
    questions = list(dict.fromkeys([*event.questions, *asked]))
    sold = [name for each in bookings for name in _quantities(each)]
    extras = list(dict.fromkeys([*(each.name for each in event.extras.listed()), *sold]))
    is_imported = any(each.table or each.is_paid_elsewhere for each in people)
    yield [
        _("Name"),
        _("Email"),
        _("Status"),
        _("Booked by"),
        _("Here"),
        _("Paid (%(currency)s)") % {"currency": event.currency},
        _("Note"),
        *(_order_headings(event, extras) if event.has_price_list else ()),
        *questions,
        *((_("Table"), _("Paid elsewhere")) if is_imported else ()),
    ]
    for ticket in people:
        booking, is_booker, answers = ticket.booking, ticket.position == 0, _answers(ticket)
        yield [
            ticket.player.name,
            booking.email if is_booker else "",
            booking.get_status_display(),
            booking.name,
            _("Yes") if ticket.checked_in_at else "",
            _paid(ticket),
            booking.note if is_booker else "",
            *(_order_cells(ticket, extras) if event.has_price_list else ()),
            *(answers.get(question, "") for question in questions),
            *((ticket.table, _paid_elsewhere(ticket)) if is_imported else ()),
        ]


def _answers(ticket: Ticket) -> dict[str, str]:
    return {**({} if ticket.position else ticket.booking.answers), **ticket.answers}


def _paid(ticket: Ticket) -> Cell:
    if (ticket.paid is None or ticket.is_paid_elsewhere) and not ticket.part_paid:
        return None
    return major_units((ticket.paid or 0) + ticket.part_paid, ticket.event.currency)


def _paid_elsewhere(ticket: Ticket) -> Cell:
    if ticket.paid_elsewhere is None:
        return _("Yes") if ticket.is_paid_elsewhere else None
    return major_units(ticket.paid_elsewhere, ticket.event.currency)


def _quantities(booking: Booking) -> Counter[str]:
    """Return how many of each extra a party has, by the extra's name as it is now."""
    counts = Counter[str]()
    for each in booking.purchases.all():
        if each.kind != Purchase.Kind.GIFT:
            counts[each.extra.name if each.extra else each.label] += each.quantity
    return +counts


def _order_headings(event: Event, extras: Sequence[str]) -> list[Cell]:
    currency = {"currency": event.currency}
    return [
        _("Ticket"),
        _("Seat price (%(currency)s)") % currency,
        *extras,
        _("Gift (%(currency)s)") % currency,
        _("Party’s total (%(currency)s)") % currency,
        _("Party still owes (%(currency)s)") % currency,
    ]


def _order_cells(ticket: Ticket, extras: Sequence[str]) -> list[Cell]:
    booking, currency = ticket.booking, ticket.event.currency
    seat: list[Cell] = [
        ticket.kind.name if ticket.kind else "",
        None if booking.is_supporter else major_units(ticket.cost, currency),
    ]
    if ticket.position:
        return [*seat, *[None] * (len(extras) + 3)]
    counts = _quantities(booking)
    gift = sum(each.cost for each in booking.purchases.all() if each.kind == Purchase.Kind.GIFT)
    return [
        *seat,
        *(counts.get(name) for name in extras),
        major_units(gift, currency) if gift else None,
        major_units(booking.total, currency),
        major_units(booking.owed, currency) if booking.stands else None,
    ]
