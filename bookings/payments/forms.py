"""Define the forms for a Stripe account, promo codes and refunds."""

from typing import Any, cast
from uuid import uuid4

from django import forms
from django.utils.translation import gettext_lazy as _

from bookings.events.models import MAX_PARTY, MAX_PRICE
from bookings.payments.connecting import KEY_LENGTH
from bookings.payments.models import MOST_REFUND_HOURS, Payment
from bookings.reservations.payment_hooks import CODE_LENGTH
from core.ui.dates import short_day
from core.ui.forms import DateField, LineField, MoneyField
from core.ui.money import major_units, minor_units
from core.ui.stale_forms import StaleCheckMixin
from core.venues.models import Venue

MOST_PROMO_SEATS = 1_000_000


def _secret_field(label: Any) -> forms.CharField:
    hidden = forms.PasswordInput({"autocomplete": "off", "spellcheck": "false"})
    return forms.CharField(label=label, max_length=KEY_LENGTH, widget=hidden)


class KeyForm(forms.Form):
    key = _secret_field(_("Restricted key"))


class WebhookForm(forms.Form):
    webhook_secret = _secret_field(_("Signing secret"))


class TermsForm(StaleCheckMixin, forms.Form):
    refund_hours = forms.IntegerField(
        label=_("Refund until this many hours before the start"),
        help_text=_("Leave it empty for no refunds. Those who have paid keep the terms they had."),
        min_value=0,
        max_value=MOST_REFUND_HOURS,
        required=False,
    )
    for_door_nights = forms.BooleanField(
        label=_("Let people pay ahead for nights that are paid at the door"), required=False
    )

    def changes(self) -> dict[str, Any]:
        """Return the terms that she changed in the valid form."""
        return {name: each for name, each in self.cleaned_data.items() if name in self.changed_data}


class PromoForm(forms.Form):
    code = LineField(
        label=_("Code"),
        max_length=CODE_LENGTH,
        widget=forms.TextInput({"autocapitalize": "characters", "autocomplete": "off"}),
    )
    percent_off = forms.IntegerField(
        label=_("Percent off"), min_value=1, max_value=100, required=False
    )
    amount_off = MoneyField(label=_("Or an amount off each seat"), required=False)
    most_seats = forms.IntegerField(
        label=_("Most seats in all"), min_value=1, max_value=MOST_PROMO_SEATS, required=False
    )
    last_day = DateField(label=_("Last day to use it"), required=False)
    event = forms.ChoiceField(label=_("Night"), required=False)
    priced_in = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *, venue: Venue, **options: Any) -> None:
        super().__init__(**options)
        self.venue, self.fields["priced_in"].initial = venue, venue.currency
        self.events = {
            str(each.pk): each for each in venue.events.not_cancelled().coming().filter(price__gt=0)
        }
        cast(MoneyField, self.fields["amount_off"]).set_currency(venue.currency, MAX_PRICE)
        cast(forms.ChoiceField, self.fields["event"]).choices = [("", _("Any night"))] + [
            (pk, f"{short_day(each.starts_at, each.venue)}: {each.title}")
            for pk, each in self.events.items()
        ]

    def clean(self) -> None:
        """Add an error if the amount was typed while the venue had another currency."""
        shown, now = self.cleaned_data.pop("priced_in", ""), self.venue.currency
        self.data = cast(Any, self.data).copy()
        cast(Any, self.data)["priced_in"] = now
        if shown not in ("", now) and self.cleaned_data.get("amount_off"):
            reason = _("This amount is now in %(new)s, not %(old)s. Check it, and add it again.")
            self.add_error("amount_off", reason % {"new": now, "old": shown})

    @property
    def has_limits(self) -> bool:
        """Return whether any of the fields under Limits is filled in."""
        return any(self[name].value() for name in ("most_seats", "last_day", "event"))

    @property
    def values(self) -> dict[str, Any]:
        """Return the arguments for `add_promo`."""
        data = self.cleaned_data
        return data | {
            "percent_off": data["percent_off"] or 0,
            "amount_off": minor_units(data["amount_off"] or 0, self.venue.currency),
            "event": self.events.get(data["event"]),
        }


class RefundForm(forms.Form):
    amount = MoneyField(label=_("Amount"))
    id = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)

    def __init__(self, *, payment: Payment, **options: Any) -> None:
        left = major_units(payment.kept or payment.unclaimed, payment.currency)
        super().__init__(initial={"amount": left}, **options)
        cast(MoneyField, self.fields["amount"]).set_currency(
            payment.currency, MAX_PRICE * MAX_PARTY
        )
