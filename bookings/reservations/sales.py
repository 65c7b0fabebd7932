"""Add to a party's bill after it has booked, take things off it, and list supporters."""

from collections.abc import Sequence
from uuid import UUID, uuid5

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.events.movements import Method
from bookings.products.models import MAX_QUANTITY, Raffle, TicketKind
from bookings.reservations import log_actions
from bookings.reservations.booking_checks import check_not_cancelled
from bookings.reservations.models import Booking, Purchase, Status, Taking, Ticket
from bookings.reservations.orders import (
    Order,
    check_needs_no_price_list,
    purchases_for,
    save_purchases,
)
from bookings.reservations.saving import follow_bill
from bookings.reservations.stock import Stock
from bookings.reservations.takings import (
    check_stands,
    locked,
    take_money,
    undo_taking,
    use_spare_money,
)
from bookings.reservations.walk_ins import admit
from core.accounts.models import User
from core.audit.actions import Money, Phrase
from core.audit.recording import record
from core.players.matching import player_for
from core.players.models import Player
from core.refusal import Invalid, Refused

MAX_PURCHASES = 200  # On one bill.
MAX_SUPPORTERS = 2500


@transaction.atomic
def add_supporter(
    event: Event, name: str, email: str = "", *, id: UUID, network: str = "", by: User | None = None
) -> Booking:
    """List someone who gives or buys but has no seat. A repeated `id` gets the same booking.

    Her booking's id is made from `id`, so that nobody can name another party's with it.
    """
    event = lock_event(event.pk)
    pk = supporter_id(event, id)
    if again := event.bookings.filter(pk=pk).first():
        return again
    check_not_cancelled(event)
    if event.bookings.filter(status=Status.SUPPORTER).count() >= MAX_SUPPORTERS:
        reason = _("A night can have at most %(most)s supporters.")
        raise Refused("too_many_supporters", reason % {"most": MAX_SUPPORTERS})
    booking = event.bookings.create(
        id=pk, name=name, email=email, seats=0, status=Status.SUPPORTER, network=network
    )
    booking.tickets.create(position=0, player=player_for(event.venue, name, email), price=0)
    record(by, log_actions.SUPPORTER_ADDED, booking, name=booking)
    return booking


def supporter_id(event: Event, id: UUID) -> UUID:
    """Return the id of the booking that `add_supporter` makes for this request."""
    return uuid5(event.pk, f"supporter {id}")


@transaction.atomic
def sell(
    booking: Booking,
    order: Order,
    *,
    id: UUID,
    paid_by: Method | None = None,
    by: User | None = None,
) -> list[Purchase]:
    """Add an order's extras and gift to a party's bill, and return the purchases.

    With `paid_by`, their price is taken now, and pays for nothing else. The taking has the sale's
    `id`. Otherwise, card money that was kept after the cut-off goes toward them. A repeated `id`
    changes nothing, and is refused if it comes with another order.
    """
    booking = locked(booking)
    if again := _sold_already(booking, order, id):
        return again
    purchases = _add_order(booking, order, id, by)
    if paid_by and (amount := sum(each.cost for each in purchases)):
        take_money(booking, amount, paid_by, id=id, first=[each.pk for each in purchases], by=by)
    else:
        follow_bill(booking)
    return purchases


def _add_order(booking: Booking, order: Order, id: UUID, by: User | None) -> list[Purchase]:
    """Add an order's purchases. The caller records any money for them, or calls `follow_bill`."""
    event = booking.event
    check_stands(booking)
    if not event.has_price_list:
        check_needs_no_price_list(order)
    if not (purchases := purchases_for(event, Stock(event), order, by_staff=by is not None)):
        raise Invalid("extras", _("Choose something first."))
    _add(booking, purchases, id, by)
    return purchases


def _sold_already(booking: Booking, order: Order, id: UUID) -> list[Purchase]:
    """Return what this sale has sold, if anything, and refuse an order that differs from it.

    A sale that was undone has no quantities.
    """
    if not (sold := list(booking.purchases.filter(sale=id))):
        return []
    asked = {pk: count for pk, count in order.extras if count}
    extras = {each.extra_id: each.quantity for each in sold if each.extra_id}
    gift = sum(each.price for each in sold if each.kind == Purchase.Kind.GIFT)
    is_alike = asked.keys() == extras.keys() and gift == order.gift
    if not (is_alike and all(extras[pk] in (0, count) for pk, count in asked.items())):
        raise Refused("id_reused", _("This page has recorded another sale. Reload it."))
    return sold


@transaction.atomic
def take_with_gift(
    booking: Booking, amount: int, gift: int, method: Method, *, id: UUID, by: User
) -> None:
    """Take more than a party owes, of which `gift` is a new gift. `undo_sale` undoes both."""
    booking, order = locked(booking), Order(gift=gift)
    if not _sold_already(booking, order, id):
        _add_order(booking, order, id, by)
    take_money(booking, amount, method, id=id, by=by)


@transaction.atomic
def sell_seat(event: Event, player: Player, kind: UUID | None, *, by: User | None = None) -> Ticket:
    """Let in a walk-in with this kind of ticket, or else the door's own.

    Someone who has booked keeps the ticket that she has.
    """
    event = lock_event(event.pk)
    has_booked = Ticket.objects.active().filter(booking__event=event, player=player).exists()
    chosen = next((each for each in kinds_for_walk_ins(event) if each.pk == kind), None)
    if kind and not (chosen or has_booked):
        reason = _("Nobody was added, because that ticket is not on sale for one seat now.")
        raise Refused("ran_out", reason, field="ticket")
    ticket = admit(event, player, by=by)
    if chosen and not has_booked:
        change_kind(ticket, chosen, by=by)
        ticket.refresh_from_db()
    return ticket


def kinds_for_walk_ins(event: Event) -> list[TicketKind]:
    """Return the kinds of ticket that can be sold for one seat now, with the door's own first."""
    if not event.has_price_list:
        return []
    stock = Stock(event)
    single = [e for e in stock.on_sale(by_staff=True) if e.seats == 1 and stock.has(e)]
    return sorted(single, key=lambda each: not each.door_only)


@transaction.atomic
def give_chances(
    booking: Booking, raffle: Raffle, count: int, *, id: UUID, by: User | None = None
) -> Purchase:
    """Give a party free chances in a raffle, as for a can of food. A repeated `id` gives none."""
    booking = locked(booking)
    if again := booking.purchases.filter(sale=id).first():
        if again.extra_id or again.raffle_id != raffle.pk or again.quantity not in (0, count):
            raise Refused("id_reused", _("This page has recorded another sale. Reload it."))
        return again
    check_stands(booking)
    raffle = booking.event.raffles.get(pk=raffle.pk)
    if raffle.is_closed:
        reason = _("“%(name)s” has been drawn, so it has no more chances to give.")
        raise Refused("raffle_closed", reason % {"name": raffle.name})
    if not 0 < count <= MAX_QUANTITY:
        raise Invalid("count", _("Give from 1 to %(most)s chances.") % {"most": MAX_QUANTITY})
    free = Purchase(kind=Purchase.Kind.CHANCES, raffle=raffle, price=0, quantity=count, chances=1)
    _add(booking, [free], id, by)
    follow_bill(booking)
    return free


@transaction.atomic
def keep_as_gift(booking: Booking, amount: int, *, id: UUID, by: User) -> None:
    """Make a gift of the money that a party was to get back, if that is still this amount.

    It is one sale, so `undo_sale` takes the gift off and makes the money spare again.
    """
    booking = locked(booking)
    if booking.purchases.filter(sale=id).exists():
        return
    if amount <= 0 or amount != booking.to_give_back - booking.owed:
        reason = _("Nothing was recorded, because %(name)s’s bill has changed since.")
        raise Refused("amount_changed", reason % {"name": booking.name})
    _add_order(booking, Order(gift=amount), id, by)
    use_spare_money(booking, id=id, by=by)


def _add(booking: Booking, purchases: Sequence[Purchase], id: UUID, by: User | None) -> None:
    if booking.purchases.count() + len(purchases) > MAX_PURCHASES:
        reason = _("One bill can have at most %(most)s lines.")
        raise Refused("bill_too_long", reason % {"most": MAX_PURCHASES})
    if any(each.raffle_id for each in purchases) and booking.own_ticket.player.is_erased:
        reason = _(
            "This booker has erased her data, so her chances would be in no draw. "
            "Type the buyer’s name on the guest list, and sell to her with no seat."
        )
        raise Refused("booker_erased", reason)
    save_purchases(booking, purchases, sale=id, by=by)
    items = [_phrase(each, each.quantity) for each in purchases]
    record(by, log_actions.SOLD, booking, name=booking, items=items)


@transaction.atomic
def reduce_purchase(purchase: Purchase, to: int = 0, *, by: User | None = None) -> None:
    """Lower a purchase to this quantity, if it is above it.

    What was paid for the rest is refunded to her card as a seat would be, or is to be given back.
    """
    booking = locked(purchase.booking)
    purchase = booking.purchases.get(pk=purchase.pk)
    if (fewer := purchase.quantity - max(to, 0)) <= 0:
        return
    if purchase.raffle and purchase.raffle.is_closed and purchase.paid_chances:
        reason = _("“%(name)s” has been drawn, so its chances cannot be taken back.")
        raise Refused("raffle_closed", reason % {"name": purchase.raffle.name})
    purchase.quantity -= fewer
    purchase.save(update_fields=["quantity"])
    record(by, log_actions.TAKEN_OFF, booking, name=booking, items=[_phrase(purchase, fewer)])
    follow_bill(booking)


@transaction.atomic
def undo_sale(booking: Booking, id: UUID, *, by: User | None = None) -> None:
    """Take a sale's purchases off the bill, and undo the taking that came with it."""
    booking = locked(booking)
    for purchase in booking.purchases.filter(sale=id):
        reduce_purchase(purchase, by=by)
    paying = (Taking.Kind.TAKEN, Taking.Kind.MOVED)
    if taking := booking.takings.filter(uid=id, kind__in=paying).first():
        undo_taking(taking, by=by)


@transaction.atomic
def change_kind(ticket: Ticket, kind: TicketKind, *, by: User | None = None) -> None:
    """Give one unpaid seat another kind of ticket at its price, even one that has ended."""
    booking = locked(ticket.booking)
    ticket, stock = booking.tickets.get(pk=ticket.pk), Stock(booking.event)
    if ticket.kind_id == kind.pk:
        return
    check_stands(booking)
    kind = stock.kind(kind.pk)
    if booking.is_supporter or kind.seats > 1 or (ticket.kind and ticket.kind.seats > 1):
        raise Refused("sold_together", _("Only a ticket for one seat can be changed."))
    if ticket.paid is not None or ticket.part_paid:
        raise Refused("already_paid", _("This seat has been paid for. Undo that first."))
    if not stock.has(kind):
        raise Refused("ran_out", _("Sorry, “%(name)s” has sold out.") % {"name": kind.name})
    ticket.reprice(kind, kind.price)
    record(by, log_actions.KIND_CHANGED, booking, names=[ticket], what=kind.name)
    follow_bill(booking)


def _phrase(purchase: Purchase, count: int) -> Phrase:
    amount = Money(count * purchase.price, purchase.event.currency)
    if purchase.kind == Purchase.Kind.GIFT:
        return log_actions.A_GIFT.of(amount=amount)
    if purchase.raffle and not purchase.extra_id:
        return log_actions.FREE_CHANCES.of(count=count, what=purchase.raffle.name)
    return log_actions.SOME_OF_AN_EXTRA.of(count=count, what=purchase.name, amount=amount)
