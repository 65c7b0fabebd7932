"""Answer the questions that the door's templates ask about a party's bill."""

from django import template
from django.utils.translation import gettext as _

from bookings.events.models import Event
from bookings.events.movements import Method
from bookings.reservations.answers import answers_of
from bookings.reservations.bill_steps import latest_cash_at
from bookings.reservations.bills import bill_of, name_on_the_bill
from bookings.reservations.desks import Desk
from bookings.reservations.models import Booking, Ticket
from bookings.reservations.takings import earlier_payers, last_given_back, way_back
from core.accounts.models import User
from core.ui.money import format_money

register = template.Library()
register.filter(answers_of)
register.filter(bill_of)
register.filter(earlier_payers)
register.filter(name_on_the_bill)
register.filter("latest_cash_from", latest_cash_at)


@register.simple_tag
def desk_for(event: Event, user: User) -> Desk:
    """Return the desk of someone whom the view has found to be on the event's staff."""
    return Desk(event, user)


@register.filter
def bill_url(desk: Desk, booking: Booking) -> str:
    return desk.bill_url(booking.pk)


@register.filter
def can_pay_alone(ticket: Ticket) -> bool:
    """Return whether a seat has something due that is less than its party's whole bill."""
    return 0 < ticket.due < ticket.booking.owed


@register.filter
def shows_money_back(booking: Booking) -> bool:
    """Return whether a party's bill has the row for giving money back."""
    return not booking.stands or bool(booking.to_give_back or last_given_back(booking))


@register.filter
def give_back_label(booking: Booking) -> str:
    """Return the words of the button that gives money back, which say how it is recorded."""
    labels = {
        Method.CASH: _("Give back %(amount)s in cash"),
        Method.CHECK: _("Give back %(amount)s by check"),
        Method.OTHER: _("Give back %(amount)s another way"),
    }
    return labels[way_back(booking)] % {"amount": format_money(booking.to_give_back, booking.event)}
