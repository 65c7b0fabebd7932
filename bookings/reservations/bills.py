"""List what a party has ordered and what it still owes, line by line, as pages show it."""

from collections import defaultdict
from dataclasses import dataclass

from django.utils.translation import gettext as _

from bookings.products.models import TicketKind
from bookings.reservations.models import Booking, Purchase, Ticket


@dataclass(frozen=True, slots=True)
class BillLine:
    """This is a party's tickets of one kind, or one of its purchases."""

    name: str
    quantity: int
    amount: int  # In minor units, after any discount.
    due: int
    discount: int = 0
    purchase: Purchase | None = None

    @property
    def is_gift(self) -> bool:
        return self.purchase is not None and self.purchase.kind == Purchase.Kind.GIFT


def bill_of(booking: Booking) -> list[BillLine]:
    """Return a party's bill. For many parties, prefetch `tickets__kind` and `purchases`."""
    seats: dict[TicketKind | None, list[Ticket]] = defaultdict(list)
    purchases = []
    for line in booking.lines:
        if isinstance(line, Ticket):
            seats[line.kind].append(line)
        elif line.quantity:
            purchases.append(BillLine(line.label, line.quantity, line.cost, line.due, 0, line))
    tickets = [
        BillLine(
            kind.name if kind else _("Seat"),
            kind.tickets_for(len(its)) if kind else len(its),
            sum(each.cost for each in its),
            sum(each.due for each in its),
            sum(each.discount for each in its),
        )
        for kind, its in seats.items()
    ]
    return purchases if booking.is_supporter else tickets + purchases
