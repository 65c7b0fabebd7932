from datetime import date
from functools import cache

from babel.core import get_global
from babel.numbers import get_currency_name, get_territory_currencies
from django import forms
from django.utils.translation import gettext_lazy as _

from core.ui.forms import LineField
from core.venues.models import ADDRESS_LENGTH, NAME_LENGTH, Accent, Venue
from core.venues.opening import time_zones


def _zones() -> list[tuple[str, str]]:
    zones = [(zone, zone.replace("_", " ")) for zone in sorted(time_zones())]
    return [("", str(_("Choose a time zone"))), *zones]


@cache
def _currencies() -> list[tuple[str, str]]:
    territories = get_global("territory_currencies")
    codes = {code for each in territories for code in get_territory_currencies(each, date.max)}
    return [(code, f"{code} · {get_currency_name(code, locale='en')}") for code in sorted(codes)]


class VenueForm(forms.ModelForm):  # type: ignore[type-arg]
    name = LineField(label=_("Name of your bar or club"), max_length=NAME_LENGTH)
    address = LineField(label=_("Street address"), max_length=ADDRESS_LENGTH, required=False)
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_zones)
    currency = forms.ChoiceField(label=_("Currency"), choices=_currencies, initial="USD")
    accent = forms.ChoiceField(
        label=_("Colour"),
        choices=Accent,
        initial=Accent.TOMATO,
        widget=forms.RadioSelect({"class": "swatches"}),
    )

    class Meta:
        model = Venue
        fields = ["name", "address", "time_zone", "currency", "accent"]
