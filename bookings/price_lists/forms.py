"""Define the form that edits a whole price list."""

from copy import copy
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from bookings.events.models import MAX_PARTY, MAX_PRICE, Event
from bookings.events.plan import YEARS
from bookings.price_lists.editing import PriceList
from bookings.products import models as products
from bookings.products.models import Extra, TicketKind
from bookings.reservations.stock import Stock
from core.ui.forms import DateField, LineField, MoneyField
from core.ui.money import major_units, minor_units
from core.ui.stale_forms import StaleCheckMixin

NEW_TICKET, NEW_EXTRA = "ticket", "extra"
WHY_NOT_BY_CARD = _(
    "Raffles are regulated, and card processors restrict them. So raffle tickets are reserved "
    "online and paid for at the door. Check this only if your local law and Stripe both allow it."
)


@dataclass(frozen=True, slots=True)
class Row:
    """A row holds the fields of one product. Each kind of product has one blank row, to add to."""

    key: str
    product: TicketKind | Extra
    fields: dict[str, forms.BoundField]
    sold: int

    @property
    def is_new(self) -> bool:
        return self.key in (NEW_TICKET, NEW_EXTRA)

    @property
    def is_open(self) -> bool:
        """Return whether it has an error, or anything that is not saved."""
        if self.is_new and self.product.name:
            return True
        fields = self.fields.values()
        return any(each.errors or each.name in _changed(each.form) for each in fields)


def _changed(form: forms.BaseForm) -> list[str]:
    return form.changed_data if form.is_bound else []


class PriceListForm(StaleCheckMixin, forms.Form):
    """Ask for every product at once.

    A field is named for its product's id, so a page that was left open still merges by the field.
    """

    takes_gifts = forms.BooleanField(
        label=_("Ask for a gift"),
        help_text=_("People can add any amount, and so can someone who cannot come."),
        required=False,
    )
    chances_by_card = forms.BooleanField(
        label=_("Take cards for raffle tickets"), help_text=WHY_NOT_BY_CARD, required=False
    )

    def __init__(self, *, event: Event, **options: Any) -> None:
        initial = {"takes_gifts": event.takes_gifts, "chances_by_card": event.chances_by_card}
        super().__init__(initial=initial, **options)
        self.event, self.stock, self.raffles = event, Stock(event), list(event.raffles.all())
        if not (event.chances_by_card or (self.raffles and event.can_take_cards)):
            del self.fields["chances_by_card"]
        self.tickets = [self._ticket_row(each.pk.hex, each) for each in self.stock.kinds]
        self.extras = [self._extra_row(each.pk.hex, each) for each in self.stock.extras]
        first = TicketKind(name=gettext("Regular"))
        if event.price:
            first.price = event.price
        self.tickets.append(self._ticket_row(NEW_TICKET, TicketKind() if self.tickets else first))
        self.extras.append(self._extra_row(NEW_EXTRA, Extra()))

    def _ticket_row(self, key: str, kind: TicketKind) -> Row:
        ends = kind.last_moment and self.event.venue.wall(kind.last_moment)
        return self._row(
            key,
            kind,
            _("Such as “Early bird” or “Table of four”."),
            seats=forms.IntegerField(
                label=_("Seats on one ticket"), min_value=1, max_value=MAX_PARTY, initial=kind.seats
            ),
            last_day=DateField(label=_("Last day on sale"), initial=ends and ends.date()),
            door_only=forms.BooleanField(
                label=_("Only at the door"),
                help_text=_("Only staff sell it, and walk-ins pay this price."),
                initial=kind.door_only,
            ),
        )

    def _extra_row(self, key: str, extra: Extra) -> Row:
        raffle = forms.ChoiceField(
            label=_("Gives chances in"),
            choices=[("", _("No raffle")), *((str(each.pk), each.name) for each in self.raffles)],
            initial=str(extra.raffle_id or ""),
        )
        chances = forms.IntegerField(
            label=_("Chances for each"),
            min_value=1,
            max_value=products.MAX_CHANCES,
            initial=extra.chances or None,
        )
        more = {"raffle": raffle, "chances": chances} if self.raffles else {}
        return self._row(key, extra, _("Such as “Dinner” or “3 raffle tickets”."), **more)

    def _row(self, key: str, product: TicketKind | Extra, example: Any, **more: Any) -> Row:
        currency, is_new = self.event.currency, key in (NEW_TICKET, NEW_EXTRA)
        shown = None if product.price is None else major_units(product.price, currency)
        price = MoneyField(label=_("Price"), initial=shown)
        price.set_currency(currency, MAX_PRICE)
        fields = {
            "name": LineField(
                label=_("Name"),
                help_text=example if is_new else "",
                max_length=products.NAME_LENGTH,
                initial=product.name,
            ),
            "price": price,
            "limit": forms.IntegerField(
                label=_("Limit"), min_value=0, max_value=products.MAX_LIMIT, initial=product.limit
            ),
            **more,
        }
        if not is_new:
            fields["remove"] = forms.BooleanField(label=_("Take it off the list"))
        for name, field in fields.items():
            field.required = False  # `clean` asks for a name and a price, unless the row is unused.
            self.fields[f"{key}-{name}"] = field
        bound = {name: self[f"{key}-{name}"] for name in fields}
        return Row(key, product, bound, self.stock.sold[product.pk])

    def _values(self, row: Row) -> dict[str, Any]:
        return {name: self.cleaned_data.get(field.name) for name, field in row.fields.items()}

    def _is_wanted(self, row: Row) -> bool:
        values = self._values(row)
        if row.is_new:
            return any(values[name] not in (None, "") for name in ("name", "price", "limit"))
        return not values["remove"]

    def clean(self) -> None:
        for row in filter(self._is_wanted, [*self.tickets, *self.extras]):
            values, problems = self._values(row), {}
            if not values["name"]:
                problems["name"] = gettext("Give it a name.")
            if values["price"] is None:
                problems["price"] = gettext("Enter its price, or 0 if it is free.")
            if values.get("last_day") and values["last_day"].year not in YEARS:
                problems["last_day"] = gettext("Choose a date from the years 2000 to 2099.")
            if values.get("chances") and not (values["raffle"] or row.fields["raffle"].initial):
                problems["raffle"] = gettext("Choose the raffle that these chances are in.")
            for name, problem in problems.items():
                if (field := row.fields[name].name) not in self.errors:
                    self.add_error(field, problem)

    @property
    def sold_and_removed(self) -> list[Row]:
        """Return the rows that the valid form takes off the list, though some have been sold."""
        return [e for e in (*self.tickets, *self.extras) if e.sold and not self._is_wanted(e)]

    @property
    def reprices_what_has_sold(self) -> bool:
        rows = [*self.tickets, *self.extras]
        return any(each.sold and each.fields["price"].name in self.changed_data for each in rows)

    def price_list(self, moved_up: str = "") -> PriceList:
        """Return the list that the valid form describes, with the row `moved_up` one higher."""
        data = self.cleaned_data
        return PriceList(
            [self._kind(each) for each in self._kept(self.tickets, moved_up)],
            [self._extra(each) for each in self._kept(self.extras, moved_up)],
            data["takes_gifts"],
            data.get("chances_by_card", False),
        )

    def _kept(self, rows: list[Row], moved_up: str) -> list[Row]:
        kept = list(filter(self._is_wanted, rows))
        if at := next((at for at, each in enumerate(kept) if each.key == moved_up), 0):
            kept.insert(at - 1, kept.pop(at))
        return kept

    def _product(self, row: Row) -> TicketKind | Extra:
        product, values = copy(row.product), self._values(row)
        product.name, product.limit = values["name"], values["limit"]
        product.price = minor_units(values["price"], self.event.currency)
        return product

    def _kind(self, row: Row) -> TicketKind:
        kind, values = cast(TicketKind, self._product(row)), self._values(row)
        kind.seats, kind.door_only = values["seats"] or 1, values["door_only"]
        if row.fields["last_day"].name in self.changed_data:  # Or it keeps its time of day.
            kind.until = values["last_day"] and self._end_of(values["last_day"])
        return kind

    def _end_of(self, day: date) -> datetime:
        return self.event.venue.instant(datetime.combine(day + timedelta(days=1), time()))

    def _extra(self, row: Row) -> Extra:
        extra, values = cast(Extra, self._product(row)), self._values(row)
        extra.raffle = next((e for e in self.raffles if str(e.pk) == values.get("raffle")), None)
        extra.chances = (values["chances"] or 1) if extra.raffle else 0
        return extra
