"""Save an event's price list, or go back to one price."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import RestrictedError
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.log_phrases import night_phrase
from bookings.events.models import Admission, Event
from bookings.events.planning import save_revision
from bookings.price_lists import log_actions
from bookings.products.models import MAX_EXTRAS, MAX_KINDS, Extra, TicketKind
from bookings.reservations.models import Purchase, Ticket
from bookings.reservations.stock import Stock
from core.accounts.models import User
from core.audit.actions import Money
from core.audit.recording import record
from core.players.names import name_key
from core.refusal import Invalid, Refused


@dataclass(frozen=True, slots=True)
class PriceList:
    """A price list's products are in the order shown. One with a stored product's id changes it."""

    tickets: Sequence[TicketKind]
    extras: Sequence[Extra] = ()
    takes_gifts: bool = False
    chances_by_card: bool = False

    @classmethod
    def of(cls, event: Event) -> "PriceList":
        """Return an event's price list, which is empty if it has one price."""
        tickets, extras = list(event.ticket_kinds.listed()), list(event.extras.listed())
        return cls(tickets, extras, event.takes_gifts, event.chances_by_card)


@transaction.atomic
def save_price_list(event: Event, prices: PriceList, *, by: User | None = None) -> PriceList:
    """Replace an event's price list, and return it as saved.

    Whatever has been sold keeps its price, even a seat that was booked at the night's one price.
    """
    event = lock_event(event.pk)
    stock = Stock(event)
    _check(event, prices, stock)
    if not event.has_price_list:
        seats = Ticket.objects.filter(booking__event=event, paid=None, price=None)
        seats.update(price=event.price)
    _replace(event, list(event.ticket_kinds.all()), prices.tickets)
    _replace(event, list(event.extras.all()), prices.extras)
    event.has_price_list = event.edited_alone = True
    event.takes_gifts, event.chances_by_card = prices.takes_gifts, prices.chances_by_card
    event.price = next((each.price for each in prices.tickets if each.price), 0)
    if not event.price or event.entry == Admission.FREE:
        event.entry = Admission.DOOR if event.price else Admission.FREE
    save_revision(event, None)
    items = [
        log_actions.ITEM.of(what=each.name, amount=Money(each.price, event.currency))
        for each in (*prices.tickets, *prices.extras)
    ]
    record(by, log_actions.SAVED, event, night=night_phrase(event), items=items)
    return PriceList.of(event)


@transaction.atomic
def remove_price_list(event: Event, *, by: User | None = None) -> None:
    """Go back to one price, which is the list's first. Refuse once anything has been sold."""
    event = lock_event(event.pk)
    if not event.has_price_list:
        return
    if has_sold(event):
        reason = _("People have bought from this price list, so it stays. You can change it.")
        raise Refused("already_sold", reason)
    _replace(event, [*event.ticket_kinds.all(), *event.extras.all()], [])
    event.has_price_list = event.takes_gifts = event.chances_by_card = False
    save_revision(event, None)
    record(by, log_actions.REMOVED, event, night=night_phrase(event))


def has_sold(event: Event) -> bool:
    """Return whether anyone has ever ordered from the event's price list."""
    bought = Purchase.objects.filter(booking__event=event, price__gt=0)
    return Ticket.objects.filter(kind__event=event).exists() or bought.exists()


def _check(event: Event, prices: PriceList, stock: Stock) -> None:
    if not 0 < len(prices.tickets) <= MAX_KINDS:
        reason = _("A price list has from 1 to %(most)s kinds of ticket.")
        raise Invalid("tickets", reason % {"most": MAX_KINDS})
    if len(prices.extras) > MAX_EXTRAS:
        reason = _("A price list has at most %(most)s extras.")
        raise Invalid("extras", reason % {"most": MAX_EXTRAS})
    _check_products(event, "tickets", prices.tickets, stock)
    _check_products(event, "extras", prices.extras, stock)
    seats_sold = dict(event.ticket_kinds.exclude(tickets=None).values_list("pk", "seats"))
    for kind in prices.tickets:
        if seats_sold.get(kind.pk, kind.seats) != kind.seats:
            reason = _("“%(name)s” has been sold, so its seats cannot change. Add a new ticket.")
            raise Invalid("tickets", reason % {"name": kind.name})
    raffles = set(event.raffles.values_list("pk", flat=True))
    for extra in prices.extras:
        if extra.raffle_id not in (None, *raffles):
            reason = _("“%(name)s” names a raffle that this night does not have.")
            raise Invalid("extras", reason % {"name": extra.name})
        if bool(extra.raffle_id) != bool(extra.chances):
            reason = _("“%(name)s” needs both a raffle and its number of chances, or neither.")
            raise Invalid("extras", reason % {"name": extra.name})


def _check_products(
    event: Event, field: str, products: Sequence[TicketKind | Extra], stock: Stock
) -> None:
    names = Counter(name_key(each.name) for each in products)
    ids = Counter(each.pk for each in products)
    for each in products:
        values = {"name": each.name, "sold": stock.sold[each.pk]}
        if names[name_key(each.name)] > 1 or ids[each.pk] > 1:
            raise Invalid(field, _("“%(name)s” is on the list twice.") % values)
        if type(each).objects.filter(pk=each.pk).exclude(event=event).exists():
            raise Invalid(field, _("“%(name)s” has the id of another night’s item.") % values)
        if each.limit is not None and each.limit < stock.sold[each.pk]:
            reason = _("“%(name)s” has sold %(sold)s, so its limit cannot be lower than that.")
            raise Invalid(field, reason % values)


def _replace(
    event: Event, old: Sequence[TicketKind | Extra], new: Sequence[TicketKind | Extra]
) -> None:
    stored, kept = {each.pk for each in old}, {each.pk for each in new}
    for product in (each for each in old if each.pk not in kept):
        try:
            product.delete()
        except RestrictedError:  # It has been sold.
            product.is_listed = False
            product.save(update_fields=["is_listed"])
    for position, product in enumerate(new):
        product.event, product.position, product.is_listed = event, position, True
        product.save(force_update=product.pk in stored)
