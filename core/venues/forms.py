"""This form opens a venue and changes its settings."""

from datetime import date
from typing import Any, cast

from babel.core import get_global
from babel.numbers import get_currency_name, get_territory_currencies
from django import forms
from django.utils.translation import gettext_lazy as _

from core.pictures.forms import PictureField
from core.ui.forms import LineField
from core.ui.locales import USUAL_LOCALE, locale_name, locales, site_language
from core.ui.stale_forms import StaleCheckMixin
from core.venues.models import ADDRESS_LENGTH, LOGO_PIXELS, NAME_LENGTH, Accent, Venue
from core.venues.opening import time_zones


def _zones() -> list[tuple[str, str]]:
    zones = [(zone, zone.replace("_", " ")) for zone in sorted(time_zones())]
    return [("", str(_("Choose a time zone"))), *zones]


def _currencies() -> list[tuple[str, str]]:
    territories = get_global("territory_currencies")
    codes = {code for each in territories for code in get_territory_currencies(each, date.max)}
    return [
        (code, f"{code} · {get_currency_name(code, locale=site_language())}")
        for code in sorted(codes)
    ]


def _locales() -> list[tuple[str, str]]:
    named = ((each, name) for each in locales() if (name := locale_name(each)))
    return sorted(named, key=lambda pair: pair[1])


class LocaleSelect(forms.Select):
    """This list gives each option its country's currency, for `guess-place.js`."""

    def create_option(self, name: str, value: Any, *args: Any, **options: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **options)
        currencies = get_territory_currencies(value[-2:], date.max)
        option["attrs"]["data-currency"] = next(iter(currencies), "")
        return option


class VenueForm(StaleCheckMixin, forms.ModelForm):  # type: ignore[type-arg]
    name = LineField(label=_("Name of your bar or club"), max_length=NAME_LENGTH)
    address = LineField(label=_("Street address"), max_length=ADDRESS_LENGTH, required=False)
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_zones)
    currency = forms.ChoiceField(label=_("Currency"), choices=_currencies, initial="USD")
    locale = forms.ChoiceField(
        label=_("Write dates, times and money as in"),
        choices=_locales,
        initial=USUAL_LOCALE,
        widget=LocaleSelect,
    )
    accent = forms.ChoiceField(
        label=_("Color"),
        choices=Accent,
        initial=Accent.TOMATO,
        widget=forms.RadioSelect({"class": "swatches"}),
    )

    new_logo = PictureField(label=_("Logo"), longest_side=LOGO_PIXELS)
    no_logo = forms.BooleanField(label=_("Remove the logo"), required=False)
    chosen_logo = forms.RegexField(
        r"^[0-9a-f]{32}\.(jpg|png)\Z", widget=forms.HiddenInput, required=False
    )
    is_private = forms.BooleanField(
        label=_("This is a private home club"),
        help_text=_(
            "It has regulars, substitutes and a hostess schedule. Only members see its nights."
        ),
        required=False,
    )

    class Meta:
        model = Venue
        fields = ["name", "is_private", "address", "time_zone", "currency", "locale", "accent"]

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        if not self.instance.logo:
            del self.fields["no_logo"]

    def clean(self) -> None:
        data = self.cleaned_data
        # A browser forgets a chosen file, so the stored one rides along until the form is saved.
        data["chosen_logo"] = data.get("new_logo") or data.get("chosen_logo", "")
        self.data = cast(Any, self.data).copy()
        cast(Any, self.data)["chosen_logo"] = data["chosen_logo"]
        kept = "" if data.get("no_logo") else self.instance.logo
        self.instance.logo = data["chosen_logo"] or kept

    def changes(self) -> dict[str, object]:
        """Return the settings that she changed in the valid form, by their fields' names."""
        data = self.cleaned_data
        changes = {name: data[name] for name in self.Meta.fields if name in self.changed_data}
        if data["chosen_logo"] or data.get("no_logo"):
            changes["logo"] = self.instance.logo
        return changes
