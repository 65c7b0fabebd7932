"""Give a form the fields of a price list: the kinds of ticket, the extras and the gift."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext as _

from bookings.events.models import MAX_PRICE, Event
from bookings.products.models import MAX_QUANTITY, Extra, TicketKind
from bookings.reservations.orders import Order
from bookings.reservations.stock import Stock
from core.ui.adding_forms import AddingForm
from core.ui.forms import MoneyField
from core.ui.money import minor_units

FEW_LEFT = 20  # With more than this left, the form does not say how many.


@dataclass(frozen=True, slots=True)
class Choice:
    """A choice is one product as a form shows it."""

    product: TicketKind | Extra
    left: int | None
    is_offered: bool  # A party that would wait may still ask for what is sold out.
    is_chosen: bool = False
    field: forms.BoundField | None = None  # An extra's quantity.

    @property
    def is_running_out(self) -> bool:
        return self.left is not None and 0 < self.left <= FEW_LEFT


class OrderFields:
    """This adds a price list's fields to a form, and reads the order from them.

    They accept whatever the list has. `orders.py` refuses what has ended or run out, and says why.
    """

    def __init__(
        self, form: forms.BaseForm, event: Event, *, by_staff: bool, with_tickets: bool = True
    ) -> None:
        self.form, self.event, self.by_staff, self.stock = form, event, by_staff, Stock(event)
        self.would_wait = False  # The view knows, once it has counted the seats.
        if with_tickets:
            form.fields["ticket"] = forms.UUIDField(label=_("Ticket"), required=False)
        for extra in self.stock.extras:
            form.fields[quantity_field_name(extra.pk)] = _quantity_field(extra)
        if event.takes_gifts or by_staff or form.data.get("donation"):
            gift = form.fields["donation"] = MoneyField(label=_("Add a gift"), required=False)
            gift.set_currency(event.currency, MAX_PRICE)

    @property
    def gift(self) -> forms.BoundField | None:
        return self.form["donation"] if "donation" in self.form.fields else None

    @property
    def unit(self) -> int:
        """Return how many minor units make one of the currency."""
        return minor_units(1, self.event.currency)

    def tickets(self) -> list[Choice]:
        """Return the kinds on sale. The one that she posted is chosen, or else the first left."""
        kinds, posted = self.stock.on_sale(by_staff=self.by_staff), self.form["ticket"].value()
        hers = next((each for each in kinds if str(each.pk) == posted), None)
        offered = [e for e in kinds if self.stock.has(e) or self.would_wait or e == hers]
        chosen = hers or next((e for e in offered if self.stock.has(e)), next(iter(offered), None))
        return [Choice(e, self.stock.left(e), e in offered, e == chosen) for e in kinds]

    def later_prices(self) -> list[TicketKind]:
        """Return the kinds that only the door sells, so that she can see what booking saves."""
        if self.by_staff:
            return []
        return [each for each in self.stock.on_sale(by_staff=True) if each.door_only]

    def extras(self) -> list[Choice]:
        choices = []
        for extra in self.stock.extras:
            field, is_drawn = (
                self.form[quantity_field_name(extra.pk)],
                extra.raffle and extra.raffle.is_closed,
            )
            is_offered = self.stock.has(extra) or self.would_wait or bool(field.value())
            if field.value() or not is_drawn:
                choices.append(Choice(extra, self.stock.left(extra), is_offered, field=field))
        return choices

    @property
    def order(self) -> Order:
        """Return the order of the valid form."""
        data = self.form.cleaned_data
        extras = sorted((each.pk, data[quantity_field_name(each.pk)]) for each in self.stock.extras)
        gift = minor_units(data.get("donation") or 0, self.event.currency)
        return Order(data.get("ticket"), tuple(each for each in extras if each[1]), gift)


def quantity_field_name(extra_id: UUID) -> str:
    return f"extra-{extra_id.hex}"


def _quantity_field(extra: Extra) -> forms.IntegerField:
    attrs = {"inputmode": "numeric", "placeholder": "0", "data-price": str(extra.price)}
    if extra.raffle_id:
        attrs["data-chances"] = str(extra.chances)
    return forms.IntegerField(
        label=extra.name,
        min_value=0,
        max_value=MAX_QUANTITY,
        required=False,
        widget=forms.NumberInput(attrs),
    )


class ExtrasForm(AddingForm):
    """Ask what a party adds to its order after booking."""

    def __init__(self, *, event: Event, by_staff: bool, **options: Any) -> None:
        super().__init__(**options)
        self.goods = OrderFields(self, event, by_staff=by_staff, with_tickets=False)
