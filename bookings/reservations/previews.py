"""Work out the bill that an order would have, so that its booker sees the total first."""

from bookings.events.models import Event
from bookings.reservations.bills import Bill, BillLine, line_for
from bookings.reservations.orders import quote
from bookings.reservations.party import Party
from bookings.reservations.payment_hooks import payment_provider


def preview_bill(event: Event, party: Party, code: str = "") -> Bill:
    """Return a party's bill at a night with a price list. It holds nothing, and checks no limit."""
    priced = quote(event, party.order, party.seats, waits=True)
    kind, prices = priced.seats.kind, [each or 0 for each in priced.seats.prices]
    assert kind
    cost = sum(payment_provider().price_with_code(event, code, prices) if code else prices)
    tickets = BillLine(kind.name, kind.tickets_for(len(prices)), cost, cost, sum(prices) - cost)
    return Bill(event, [tickets, *map(line_for, priced.purchases)])
