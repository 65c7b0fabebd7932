"""Count what is left of each kind of ticket and each extra, and keep sales within their limits.

Like seats, these are counted and taken under the event's lock. A party that is waiting holds none.
"""

from collections import Counter
from uuid import UUID

from django.db.models import Count, F, Sum

from bookings.events.models import Event
from bookings.events.offers import Offer
from bookings.products.models import Extra, TicketKind
from bookings.reservations.models import HOLDING_STOCK, Booking, Purchase, Ticket


class Stock:
    """This holds an event's price list, and how much of each product is sold."""

    def __init__(self, event: Event) -> None:
        self._all_kinds = {each.pk: each for each in event.ticket_kinds.all()}
        self._all_extras = {each.pk: each for each in event.extras.select_related("raffle")}
        self.kinds = [each for each in self._all_kinds.values() if each.is_listed]
        self.extras = [each for each in self._all_extras.values() if each.is_listed]
        self.sold = Counter[UUID]()  # By the product's id: tickets, not seats.
        held = {"booking__event": event, "booking__status__in": HOLDING_STOCK}
        seats = Ticket.objects.filter(**held).exclude(kind=None).order_by()
        for kind, _party, count in seats.values_list("kind", "booking").annotate(Count("pk")):
            self.sold[kind] += self._all_kinds[kind].tickets_for(count)
        bought = Purchase.objects.filter(**held).exclude(extra=None).order_by()
        self.sold.update(dict(bought.values_list("extra").annotate(Sum("quantity"))))

    def left(self, product: TicketKind | Extra) -> int | None:
        """Return how many more of a product can be sold, or None if it has no limit."""
        if isinstance(product, Extra) and product.raffle and product.raffle.is_closed:
            return 0
        return None if product.limit is None else max(product.limit - self.sold[product.pk], 0)

    def has(self, product: TicketKind | Extra, count: int = 1) -> bool:
        return (left := self.left(product)) is None or count <= left

    def has_seats(self, kind: TicketKind, seats: int) -> bool:
        return self.has(kind, kind.tickets_for(seats))

    def on_sale(self, *, by_staff: bool = False) -> list[TicketKind]:
        """Return the kinds of ticket whose last day has not passed, sold out or not."""
        return [e for e in self.kinds if not e.has_ended and (by_staff or not e.door_only)]

    def kind_that_fits(self, seats: int, *, by_staff: bool = False) -> TicketKind | None:
        """Return the first kind on sale that has exactly this many seats to sell, if any."""
        fitting = (
            each
            for each in self.on_sale(by_staff=by_staff)
            if seats % each.seats == 0 and self.has_seats(each, seats)
        )
        return next(fitting, None)

    def kind_for_staff(self, seats: int, *, walking_in: bool) -> TicketKind | None:
        """Return the kind for seats that staff add with no choice. A walk-in pays the door's."""
        for_the_door = (
            each
            for each in self.on_sale(by_staff=True)
            if each.door_only and each.seats == 1 and self.has_seats(each, seats)
        )
        return (
            (next(for_the_door, None) if walking_in else None)
            or self.kind_that_fits(seats)
            or self.kind_that_fits(seats, by_staff=True)
        )

    @property
    def full_price(self) -> int:
        """Return the most that any listed ticket charges for a seat."""
        return max((each.seat_prices(1)[0] for each in self.kinds), default=0)

    def kind(self, pk: UUID) -> TicketKind:
        """Return one of the event's kinds of ticket, even if it is off the list."""
        return self._all_kinds[pk]

    def extra(self, pk: UUID) -> Extra:
        """Return one of the event's extras, even if it is off the list."""
        return self._all_extras[pk]


def list_offers(event: Event) -> list[Offer]:
    """Return the kinds that the public can book, or else those that it can buy at the door."""
    current = [each for each in event.ticket_kinds.listed() if not each.has_ended]
    kinds = [each for each in current if not each.door_only] or current
    stock = Stock(event) if any(each.limit is not None for each in kinds) else None
    return [Offer(e.name, e.price, e.until, bool(stock and not stock.has(e))) for e in kinds]


def claim_stock(booking: Booking, *, may_reprice: bool = True) -> bool:
    """Fit the order of a party that is about to get seats to what is left, and say if it can be.

    It keeps its prices. If its kind of ticket has sold out meanwhile, a party that has paid nothing
    for its seats gets the first kind that fits, and any other cannot be seated. It loses the extras
    that have run out, but no raffle tickets that are spent. Call this with the event locked, before
    the booking's new status is saved.
    """
    if not booking.event.has_price_list:
        return True
    stock, tickets = Stock(booking.event), list(booking.tickets.all())
    wanted = Counter(each.kind_id for each in tickets if each.kind_id)
    if not all(stock.has_seats(stock.kind(pk), seats) for pk, seats in wanted.items()):
        is_unpaid = all(each.paid is None and not each.part_paid for each in tickets)
        if not (may_reprice and is_unpaid and (kind := stock.kind_that_fits(len(tickets)))):
            return False
        for ticket, price in zip(tickets, kind.seat_prices(len(tickets)), strict=True):
            ticket.reprice(kind, price)
    for purchase in booking.purchases.exclude(extra=None):
        assert purchase.extra_id
        left = stock.left(stock.extra(purchase.extra_id))
        short = 0 if left is None or purchase.drawn_at else max(purchase.quantity - left, 0)
        stock.sold[purchase.extra_id] += purchase.quantity - short
        if short:
            booking.purchases.filter(pk=purchase.pk).update(
                quantity=F("quantity") - short, ran_out=F("ran_out") + short
            )
    return True
