"""Answer the questions that templates ask about a party's bill and answers."""

from django import template

from bookings.reservations.answers import answers_of
from bookings.reservations.bills import Bill, bill_of, spent_words
from bookings.reservations.models import Booking

register = template.Library()
register.filter(answers_of)
register.filter(spent_words)


@register.filter
def whole_bill(booking: Booking) -> Bill:
    return Bill(booking.event, bill_of(booking))


@register.filter
def owes_for_seats(booking: Booking) -> bool:
    return any(each.due for each in booking.tickets.all())
