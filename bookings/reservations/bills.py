"""List what a party has ordered and what it still owes, line by line, as pages show it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from bookings.events.models import Event
from bookings.products.models import TicketKind
from bookings.reservations.models import Booking, Purchase, Ticket
from bookings.reservations.payment_hooks import payment_provider
from bookings.reservations.takings import earlier_payers
from core.ui.money import format_money


@dataclass(frozen=True, slots=True)
class BillLine:
    """This is a party's tickets of one kind, or one of its purchases."""

    name: str
    quantity: int
    amount: int  # In minor units, after any discount.
    due: int
    discount: int = 0
    purchase: Purchase | None = None
    door_money: int = 0  # What staff have taken, and it needs.
    is_paid_elsewhere: bool = False

    @property
    def words(self) -> str:
        """Return its name with its quantity. A gift has none."""
        return self.name if self.is_gift else f"{self.quantity} × {self.name}"

    @property
    def is_gift(self) -> bool:
        return self.purchase is not None and self.purchase.kind == Purchase.Kind.GIFT


@dataclass(frozen=True, slots=True)
class Bill:
    """A bill holds the lines of a booking, or of an order that is not booked yet."""

    event: Event
    lines: Sequence[BillLine]

    @property
    def total(self) -> int:
        return sum(each.amount for each in self.lines)

    @property
    def due(self) -> int:
        return sum(each.due for each in self.lines)

    @property
    def paid(self) -> int:
        return self.total - self.due

    @property
    def due_for_chances(self) -> int:
        """Return what is owed for raffle tickets that must be paid for at the door."""
        if self.event.chances_by_card:
            return 0
        return sum(each.due for each in self.lines if each.purchase and each.purchase.raffle_id)


def is_an_earlier_bookers_gift(purchase: Purchase) -> bool:
    """Return whether it is a gift that someone paid by card before she handed her seat on."""
    if purchase.kind != Purchase.Kind.GIFT or not purchase.by_card:
        return False
    booking = purchase.booking
    was_handed_on = any(each.former_key for each in booking.tickets.all())
    return was_handed_on and purchase.pk in payment_provider().paid_by_earlier_bookers(booking)


def name_on_the_bill(purchase: Purchase) -> str:
    if is_an_earlier_bookers_gift(purchase):
        return _("Gift from an earlier booker")
    return purchase.label


def line_for(purchase: Purchase) -> BillLine:
    each, name = purchase, name_on_the_bill(purchase)
    return BillLine(name, each.quantity, each.cost, each.due, 0, each, each.door_money)


def bill_of(booking: Booking) -> list[BillLine]:
    """Return a party's bill. For many parties, prefetch `tickets__kind` and `purchases`."""
    seats: dict[TicketKind | None, list[Ticket]] = defaultdict(list)
    purchases = []
    for line in booking.lines:
        if isinstance(line, Ticket):
            seats[line.kind].append(line)
        elif line.quantity:
            purchases.append(line_for(line))
    tickets = [
        BillLine(
            kind.name if kind else _("Seat"),
            kind.tickets_for(len(its)) if kind else len(its),
            sum(each.cost for each in its),
            sum(each.due for each in its),
            sum(each.discount for each in its),
            door_money=sum(each.door_money for each in its),
            is_paid_elsewhere=any(each.is_paid_elsewhere for each in its),
        )
        for kind, its in seats.items()
    ]
    return purchases if booking.is_supporter else tickets + purchases


def ran_out(booking: Booking) -> list[str]:
    """Return a sentence for each extra that sold out or was drawn while the party had no seats."""
    purchases = booking.purchases.all() if booking.event.has_price_list else []
    return [_why_it_is_off(each) for each in purchases if each.ran_out]


def _why_it_is_off(purchase: Purchase) -> str:
    sentence = _(
        "Sorry, %(count)s × %(name)s sold out while you had no seat, and is off your bill."
    )
    if purchase.raffle and purchase.raffle.is_closed:
        sentence = _("%(count)s × %(name)s is off your bill, and that raffle has been drawn.")
    return sentence % {"count": purchase.ran_out, "name": purchase.name}


def owed_back(booking: Booking) -> str:
    """Return what a venue holds for nothing, and what it keeps of an ended booking, or ""."""
    said, event = [], booking.event
    has_ended = event.has_prices and not booking.stands
    if (event.has_price_list or has_ended) and (amount := booking.to_give_back) > 0:
        said.append(_about_spare_money(booking, amount))
    return " ".join(said if booking.stands else said + spent_words(booking))


def _about_spare_money(booking: Booking, amount: int) -> str:
    owed = booking.owed if booking.stands else 0
    if owed > amount:
        sentence = _(
            "%(venue)s holds %(amount)s of yours. Ask the host to put it toward what you owe, "
            "which leaves %(left)s to pay."
        )
    elif owed:
        sentence = _(
            "%(venue)s holds %(amount)s of yours. Ask the host to put it toward what you owe."
        )
    elif earlier_payers(booking):
        sentence = _(
            "%(venue)s holds %(amount)s from this booking. Someone else paid before it was handed "
            "to you, so ask the host who gets it back."
        )
    else:
        sentence = _("%(venue)s holds %(amount)s of yours. Ask the host about getting it back.")
    return sentence % {
        "venue": booking.venue.name,
        "amount": format_money(amount, booking.event),
        "left": format_money(owed - amount, booking.event),
    }


def spent_words(booking: Booking) -> list[str]:
    """Return a sentence on the money that canceling does not give back, if a draw spent any."""
    if not (amount := sum(each.received for each in booking.spent_lines)):
        return []
    sentence = _(
        "The %(amount)s for raffle tickets does not go back, because they have been in a draw."
    )
    return [sentence % {"amount": format_money(amount, booking.event)}]
