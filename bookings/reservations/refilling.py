"""Fill in a booking form again from an order that was never paid for."""

from bookings.reservations.models import Booking, Purchase
from bookings.reservations.order_forms import quantity_field_name
from core.ui.money import major_units


def fields_of(booking: Booking) -> dict[str, object]:
    """Return the initial values with which `BookingForm` asks for the same again."""
    event, tickets = booking.event, list(booking.tickets.select_related("player"))
    fields: dict[str, object] = {
        "name": booking.name,
        "email": booking.email,
        "seats": booking.seats,
        "guests": "\n".join(each.player.name for each in tickets[1:] if not each.unnamed),
        "ticket": str(tickets[0].kind_id),
    }
    for number, question in enumerate(event.asked):
        fields[f"answer-{number}"] = booking.answers.get(question.text, "")
        for at, ticket in enumerate(tickets):
            fields[f"guest-{at}-{number}"] = ticket.answers.get(question.text, "")
    for purchase in booking.purchases.filter(quantity__gt=0):
        if purchase.extra_id:
            fields[quantity_field_name(purchase.extra_id)] = purchase.quantity
        elif purchase.kind == Purchase.Kind.GIFT:
            fields["donation"] = major_units(purchase.price, event.currency)
    return fields
