"""Define the forms for a payment, a sale, free chances, a volunteer and a cash box."""

from typing import Any, cast
from uuid import UUID

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from bookings.door.cash_boxes import boxes_of, name_of
from bookings.door.models import MAX_IN_A_BOX, CashBox, Volunteer
from bookings.door.volunteers import has_her_own_box
from bookings.events.models import MAX_PRICE, Event
from bookings.events.movements import Method
from bookings.products.models import MAX_QUANTITY, Extra
from bookings.reservations.orders import Order
from bookings.reservations.stock import Stock
from core.crypto import digest
from core.players.models import NAME_LENGTH
from core.ui.adding_forms import AddingForm
from core.ui.forms import CountField, LineField, MoneyField
from core.ui.money import major_units, minor_units
from core.ui.stale_forms import StaleCheckMixin

A_NAME = {"autocapitalize": "words", "autocomplete": "off"}
LATER = "later"


class AmountsForm(forms.Form):
    """This is a form whose amounts are in an event's currency."""

    most = MAX_PRICE

    def __init__(self, *, event: Event, **options: Any) -> None:
        super().__init__(**options)
        self.event = event
        for field in self.fields.values():
            if isinstance(field, MoneyField):
                field.set_currency(event.currency, self.most)

    def amount_in(self, name: str) -> int:
        """Return a cleaned amount in minor units. An empty field is zero."""
        return minor_units(self.cleaned_data[name] or 0, self.event.currency)


class StepForm(AddingForm, AmountsForm):
    """This form records a payment, a sale, free chances or a count."""


class PaymentForm(StepForm):
    prefix = "pay"

    amount = MoneyField(label=_("Amount"), error_messages={"required": _("Enter the amount.")})
    method = forms.ChoiceField(
        label=_("How she pays"),
        choices=Method.choices,
        initial=Method.CASH,
        widget=forms.RadioSelect({"class": "choices methods"}),
    )

    def __init__(self, *, event: Event, owed: int, **options: Any) -> None:
        initial = {"amount": major_units(owed, event.currency) if owed else None}
        super().__init__(event=event, initial=initial, **options)

    def clean_amount(self) -> Any:
        if not self.cleaned_data["amount"]:
            raise forms.ValidationError(_("Enter an amount above zero."))
        return self.cleaned_data["amount"]


class SaleForm(StepForm):
    """Ask how many of each extra she buys, for a gift, and how she pays."""

    prefix = "sale"

    prices = forms.CharField(widget=forms.HiddenInput, required=False)
    gift = MoneyField(label=_("A gift"), required=False)
    method = forms.ChoiceField(
        label=_("How she pays for this"),
        choices=[*Method.choices, (LATER, _("Later"))],
        initial=Method.CASH,
        widget=forms.RadioSelect({"class": "choices methods"}),
    )

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.stock = Stock(self.event)
        for extra in self.stock.extras:
            self.fields[extra.pk.hex] = CountField(extra.name, MAX_QUANTITY)
        mark = digest(" ".join(f"{each.pk} {each.price}" for each in self.stock.extras))[:16]
        self.initial["prices"] = mark
        self.has_old_prices = self.is_bound and self["prices"].data not in (None, mark)
        if self.has_old_prices:
            self.data = cast(Any, self.data).copy()
            self.data[self["prices"].html_name] = mark

    def rows(self) -> list[tuple[Extra, int | None, forms.BoundField]]:
        """Return each extra, with how many are left and its field."""
        return [(each, self.stock.left(each), self[each.pk.hex]) for each in self.stock.extras]

    def clean(self) -> None:
        if self.has_old_prices:
            reason = _("Nothing was sold, because the price list has changed. Check the total.")
            raise forms.ValidationError(reason)

    @property
    def order(self) -> Order:
        wanted = ((each.pk, self.cleaned_data[each.pk.hex]) for each in self.stock.extras)
        return Order(extras=tuple(e for e in wanted if e[1]), gift=self.amount_in("gift"))

    @property
    def paid_by(self) -> Method | None:
        method = self.cleaned_data["method"]
        return None if method == LATER else Method(method)


class ChancesForm(StepForm):
    prefix = "free"

    raffle = forms.ChoiceField(label=_("Raffle"))
    count = forms.IntegerField(
        label=_("How many chances?"), min_value=1, max_value=MAX_QUANTITY, initial=1
    )

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        raffles = list(self.event.raffles.all())
        self.raffles = {str(each.pk): each for each in raffles}
        # One that was drawn while the page was open is still a choice, so that the refusal says so.
        listed = [e for e in raffles if not e.is_closed or str(e.pk) == self["raffle"].data]
        cast(forms.ChoiceField, self.fields["raffle"]).choices = [(e.pk, e.name) for e in listed]
        self.has_a_raffle = bool(listed)


class BuyerForm(forms.Form):
    """This names someone with no booking. The name was typed on the page before."""

    name = LineField(max_length=NAME_LENGTH)


class NewVolunteerForm(AddingForm):
    name = LineField(label=_("Her name"), max_length=NAME_LENGTH, widget=forms.TextInput(A_NAME))
    box = forms.TypedChoiceField(label=_("Her cash box"), coerce=UUID, empty_value=None)

    def __init__(self, *, event: Event, **options: Any) -> None:
        super().__init__(**options)
        _offer_boxes(self, boxes_of(event))


class VolunteerForm(StaleCheckMixin, forms.Form):
    name = LineField(label=_("Her name"), max_length=NAME_LENGTH, widget=forms.TextInput(A_NAME))
    box = forms.TypedChoiceField(
        label=_("Her cash box"),
        help_text=_("All that she has taken counts in this box."),
        coerce=UUID,
        empty_value=None,
    )

    def __init__(self, *, volunteer: Volunteer, **options: Any) -> None:
        own = volunteer.box if has_her_own_box(volunteer) else None
        initial = {"name": volunteer.name, "box": "" if own else str(volunteer.box_id)}
        super().__init__(initial=initial, **options)
        _offer_boxes(self, [each for each in boxes_of(volunteer.event) if each != own])


def _offer_boxes(form: forms.Form, boxes: list[CashBox]) -> None:
    shared = gettext("Shared: %(names)s")
    field = cast(forms.ChoiceField, form.fields["box"])
    field.required = False
    field.choices = [
        ("", gettext("A box of her own")),
        *((str(each.pk), shared % {"names": name_of(each)}) for each in boxes),
    ]


class StartingCashForm(StaleCheckMixin, AmountsForm):
    most = MAX_IN_A_BOX

    starting_cash = MoneyField(
        label=_("Starting cash"), help_text=_("The change that it began with."), required=False
    )

    def __init__(self, *, box: CashBox, **options: Any) -> None:
        amount = major_units(box.starting_cash, box.event.currency) or None
        super().__init__(event=box.event, initial={"starting_cash": amount}, **options)


class CountForm(StepForm):
    most = MAX_IN_A_BOX

    cash = MoneyField(label=_("Cash in the box"), help_text=_("Count the starting cash too."))
    taken_out = MoneyField(
        label=_("Cash taken out"),
        help_text=_("Such as a raffle’s winnings, or what went to the safe."),
        required=False,
    )
    checks = MoneyField(label=_("Checks, added up"), required=False)
