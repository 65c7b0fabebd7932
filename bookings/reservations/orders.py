"""Price what a party orders from a price list, or refuse it with the cause."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bookings.events.models import MAX_PRICE, Event
from bookings.products.models import MAX_QUANTITY, Extra, TicketKind
from bookings.reservations.models import Booking, Purchase, Status, Ticket
from bookings.reservations.stock import Stock
from core.accounts.models import User
from core.refusal import Invalid, Refused
from core.ui.money import format_money


@dataclass(frozen=True, slots=True)
class Order:
    """An order is what someone chooses from a price list."""

    ticket: UUID | None = None  # By default, the first kind that is on sale.
    extras: tuple[tuple[UUID, int], ...] = ()  # Each extra's id, with its quantity.
    gift: int = 0  # In minor units.


@dataclass(frozen=True, slots=True)
class Seats:
    """These are some seats of one kind, with the price of each."""

    kind: TicketKind | None
    prices: Sequence[int | None]  # None follows the event's one price.


@dataclass(frozen=True, slots=True)
class Quote:
    """A quote is an order with its prices. It holds nothing, and its purchases are not saved."""

    seats: Seats
    purchases: Sequence[Purchase] = ()

    @property
    def total(self) -> int:
        """Return the whole price. It is only for an event with a price list."""
        return sum(filter(None, self.seats.prices)) + sum(each.cost for each in self.purchases)


def quote(
    event: Event, order: Order, people: int, *, by_staff: bool = False, waits: bool = False
) -> Quote:
    """Price an order for this many people. It may have more seats, as a table of four does.

    A party that `waits` may ask for what is sold out, since some may come free with its seats.
    """
    if not event.has_price_list:
        check_needs_no_price_list(order)
        return Quote(Seats(None, [None] * people))
    stock = Stock(event)
    kind = _chosen_kind(stock, order.ticket, people, by_staff, waits)
    seats = Seats(kind, kind.seat_prices(kind.tickets_for(people) * kind.seats))
    return Quote(seats, purchases_for(event, stock, order, by_staff=by_staff, waits=waits))


def check_needs_no_price_list(order: Order) -> None:
    """Raise `Invalid` if an order asks for anything that only a price list has."""
    for field, asked in (
        ("ticket", order.ticket),
        ("extras", order.extras),
        ("donation", order.gift),
    ):
        if asked:
            raise Invalid(field, _("This night has one price, and sells nothing else."))


def _chosen_kind(
    stock: Stock, chosen: UUID | None, people: int, by_staff: bool, waits: bool
) -> TicketKind:
    if chosen is None:
        on_sale = stock.on_sale() or stock.on_sale(by_staff=by_staff)
        if not on_sale:
            raise Refused("price_ended", _("No ticket is on sale now."), field="ticket")
        kind = _default_kind(stock, on_sale, people)
    elif found := next((each for each in stock.kinds if each.pk == chosen), None):
        kind = found
    else:
        raise Invalid("ticket", _("That kind of ticket is not on this night’s price list."))
    name = {"name": kind.name}
    if kind.has_ended:
        reason = _("The price for “%(name)s” has ended. Choose another ticket.")
        raise Refused("price_ended", reason % name, field="ticket")
    if kind.door_only and not by_staff:
        reason = _("“%(name)s” is sold only at the door. Choose another ticket.")
        raise Refused("door_only", reason % name, field="ticket")
    if not waits:
        _check_left(stock, kind, kind.tickets_for(people), "ticket")
    return kind


def _default_kind(stock: Stock, on_sale: Sequence[TicketKind], people: int) -> TicketKind:
    """Return the first kind on sale, or if too few are left the next that fits the party exactly.

    So a couple who name no kind never get a whole table because the single seats have run out.
    """
    first, *others = on_sale
    exact = [each for each in others if people % each.seats == 0]
    return next((each for each in (first, *exact) if stock.has_seats(each, people)), first)


def purchases_for(
    event: Event, stock: Stock, order: Order, *, by_staff: bool = False, waits: bool = False
) -> list[Purchase]:
    """Return the unsaved purchases for an order's extras and its gift."""
    wanted = Counter[UUID]()
    for pk, quantity in order.extras:
        wanted[pk] += quantity
    if wanted.keys() - {each.pk for each in stock.extras}:
        raise Invalid("extras", _("One of those extras is not on this night’s price list."))
    if not all(0 <= each <= MAX_QUANTITY for each in wanted.values()):
        reason = _("One order can have at most %(most)s of an extra.")
        raise Invalid("extras", reason % {"most": MAX_QUANTITY})
    purchases = []
    for extra in (each for each in stock.extras if wanted[each.pk]):
        if extra.raffle and extra.raffle.is_closed:
            reason = _("“%(name)s” has been drawn, so it has no more chances to sell.")
            raise Refused("raffle_closed", reason % {"name": extra.raffle.name}, field="extras")
        if not waits:
            _check_left(stock, extra, wanted[extra.pk], "extras")
        purchases.append(_purchase_of(extra, wanted[extra.pk]))
    if order.gift:
        _check_gift(event, order.gift, by_staff)
        purchases.append(Purchase(kind=Purchase.Kind.GIFT, price=order.gift, quantity=1))
    return purchases


def _purchase_of(extra: Extra, quantity: int) -> Purchase:
    return Purchase(
        kind=Purchase.Kind.CHANCES if extra.raffle else Purchase.Kind.EXTRA,
        extra=extra,
        name=extra.name,
        price=extra.price,
        quantity=quantity,
        raffle=extra.raffle,
        chances=extra.chances,
    )


def _check_gift(event: Event, amount: int, by_staff: bool) -> None:
    if not (event.takes_gifts or by_staff):
        raise Invalid("donation", _("This night does not take gifts."))
    if not 0 < amount <= MAX_PRICE:
        reason = _("A gift must be above zero, and at most %(most)s.")
        raise Invalid("donation", reason % {"most": format_money(MAX_PRICE, event)})


def _check_left(stock: Stock, product: TicketKind | Extra, count: int, field: str) -> None:
    if stock.has(product, count):
        return
    reason = _("Sorry, “%(name)s” has sold out.")
    if left := stock.left(product):
        reason = ngettext(
            "Only %(left)s of “%(name)s” is left.", "Only %(left)s of “%(name)s” are left.", left
        )
    raise Refused("ran_out", reason % {"name": product.name, "left": left}, field=field)


def save_purchases(
    booking: Booking,
    purchases: Sequence[Purchase],
    *,
    sale: UUID | None = None,
    by: User | None = None,
) -> None:
    """Put these purchases on a booking's bill. Call it with the event locked since the quote."""
    now = timezone.now()
    for position, each in enumerate(purchases):
        each.booking, each.sale, each.by = booking, sale, by
        each.created_at, each.position = now, position
    Purchase.objects.bulk_create(purchases)


def seats_from_staff(event: Event, count: int, *, walking_in: bool = False) -> Seats:
    """Price seats that staff add without choosing a kind, which is never refused.

    If no kind has them to sell, they are of no kind, and cost the list's full price.
    """
    if not event.has_price_list:
        return Seats(None, [None] * count)
    stock = Stock(event)
    if kind := stock.kind_for_staff(count, walking_in=walking_in):
        return Seats(kind, kind.seat_prices(count))
    return Seats(None, [stock.full_price] * count)


def more_seats(booking: Booking, count: int, *, by_staff: bool = False) -> Seats:
    """Price more seats for a party: of its own kind if that is still on sale, or else another."""
    event = booking.event
    if not event.has_price_list:
        return Seats(None, [None] * count)
    stock, waits = Stock(event), booking.status == Status.WAITING
    single = (each for each in stock.on_sale(by_staff=by_staff) if each.seats == 1)
    fitting = [each for each in single if waits or stock.has_seats(each, count)]
    hers = booking.own_ticket.kind_id
    if kind := min(fitting, key=lambda each: (each.pk != hers, each.door_only), default=None):
        return Seats(kind, kind.seat_prices(count))
    if by_staff:
        return seats_from_staff(event, count)
    raise Refused("ran_out", _("No single seat is on sale now. Your booking stands."))


def check_whole_tickets(booking: Booking, leaving: Sequence[Ticket]) -> None:
    """Refuse to give up only some of the seats that were sold as one ticket."""
    for kind, count in Counter(each.kind for each in leaving).items():
        if kind and count % kind.seats and count < booking.tickets.filter(kind=kind).count():
            reason = _(
                "The %(seats)s seats of “%(name)s” were sold together. You can change a name on "
                "one, or ask the host."
            )
            raise Refused("sold_together", reason % {"seats": kind.seats, "name": kind.name})
