"""Serve the page where someone who cannot come gives to a night."""

from typing import Any, cast
from uuid import UUID, uuid4

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from bookings.events.access import public_event
from bookings.events.models import MAX_PRICE, Event
from bookings.payments.checkout.orders import stripe_account_for
from bookings.price_lists.giving import checkout_for_gift, promise_gift
from bookings.reservations.access import staff_member
from bookings.reservations.floods import check_booking_rate
from core.players.models import NAME_LENGTH
from core.ui.forms import (
    EmailField,
    LineField,
    MoneyField,
    bind_form,
    refusals_flashed,
    refusals_shown_on,
)
from core.ui.money import minor_units


class GiftForm(forms.Form):
    donation = MoneyField(label=_("Your gift"), error_messages={"required": _("Enter an amount.")})
    name = LineField(
        label=_("Your name"),
        max_length=NAME_LENGTH,
        error_messages={"required": _("Enter a name, so that we know whom to thank.")},
        widget=forms.TextInput({"autocapitalize": "words", "autocomplete": "name"}),
    )
    email = EmailField(label=_("Your email"))
    id = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4, required=False)

    def __init__(self, *, event: Event, **options: Any) -> None:
        super().__init__(**options)
        self.event = event
        cast(MoneyField, self.fields["donation"]).set_currency(event.currency, MAX_PRICE)

    def clean_donation(self) -> int:
        if not (amount := minor_units(self.cleaned_data["donation"], self.event.currency)):
            raise forms.ValidationError(_("Enter an amount above zero."))
        return amount


def give(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Take a gift, and send her on to pay or to the page that says how."""
    event = public_event(request, event_id)
    form = bind_form(GiftForm, request, event=event)
    if form.is_valid():
        data = form.cleaned_data
        with refusals_shown_on(form):
            booking = promise_gift(
                event,
                data["name"],
                data["email"],
                data["donation"],
                id=data["id"] or uuid4(),
                network=check_booking_rate(request, data["email"]),
                by=staff_member(request, event),
            )
            with refusals_flashed(request):
                return redirect(checkout_for_gift(booking) or booking)
            return redirect(booking)
    context = {
        "event": event,
        "venue": event.venue,
        "form": form,
        "by_card": bool(stripe_account_for(event)),
    }
    return render(request, "price_lists/give.html", context)
