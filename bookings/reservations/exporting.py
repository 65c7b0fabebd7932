"""Export an event's bookings as rows, one for each person."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from bookings.events.models import Event
from bookings.reservations.models import Ticket
from core.sheets.writing import Cell
from core.ui.money import major_units


def guest_rows(event: Event) -> Iterator[list[Cell]]:
    """Yield a row of headings, and then a row for each ticket."""
    tickets = Ticket.objects.filter(booking__event=event).select_related("player", "booking")
    people = list(tickets.order_by("booking__created_at", "booking", "position"))
    asked = [question for each in people for question in each.booking.answers]
    questions = list(dict.fromkeys([*event.questions, *asked]))
    paid = _("Paid (%(currency)s)") % {"currency": event.currency}
    yield [
        _("Name"),
        _("Email"),
        _("Status"),
        _("Booked by"),
        _("Here"),
        paid,
        _("Note"),
        *questions,
    ]
    for ticket in people:
        booking, is_booker = ticket.booking, ticket.position == 0
        yield [
            ticket.player.name,
            booking.email if is_booker else "",
            booking.get_status_display(),
            booking.name,
            _("Yes") if ticket.checked_in_at else "",
            None if ticket.paid is None else major_units(ticket.paid, event.currency),
            booking.note if is_booker else "",
            *(booking.answers.get(question, "") if is_booker else "" for question in questions),
        ]
