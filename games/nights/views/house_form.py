"""Defines the part of the event form that chooses the house rules."""

from typing import Any, cast

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from bookings.events.forms import AS_NOW
from bookings.events.models import Event
from core.refusal import Invalid
from core.venues.models import Venue
from games.nights.house import House
from games.nights.house.choices import RulesChoice, rules_choices
from games.rules.house import MAX_SETS


def choice_label(offer: RulesChoice) -> str:
    """Return the label of a house's radio button: its title, its length and its blurb."""
    rounds = offer.house.rules.rounds
    length = ngettext("%(count)s round", "%(count)s rounds", rounds) % {"count": rounds}
    return format_html(
        "<span><b>{}</b> · {}<small>{}</small></span>", offer.title, length, offer.blurb
    )


class HouseForm(forms.Form):
    """Asks which house rules an event plays by, and for how many sets."""

    preset = forms.ChoiceField(
        label=_("House rules"),
        widget=forms.RadioSelect({"class": "choices"}),
    )
    sets = forms.IntegerField(
        label=_("Sets"),
        help_text=_("A set is six rounds. Leave this empty for the number in the house rules."),
        min_value=1,
        max_value=MAX_SETS,
        required=False,
    )

    def __init__(
        self, *, venue: Venue, event: Event | None, currency: str = "", **options: Any
    ) -> None:
        self.offers = rules_choices(venue, currency)
        if event:
            own = RulesChoice(House.of(event), str(_("As they are now")), House.of(event).name)
            self.offers = {AS_NOW: own, **self.offers}
        super().__init__(initial={"preset": next(iter(self.offers))}, **options)
        choices = [(key, choice_label(offer)) for key, offer in self.offers.items()]
        cast(forms.ChoiceField, self.fields["preset"]).choices = choices

    @property
    def house(self) -> House:
        """Return the chosen house, with the chosen number of sets."""
        house = self.offers[self.cleaned_data["preset"]].house
        return house.with_sets(self.cleaned_data["sets"] or house.rules.sets)

    @property
    def keeps_the_house(self) -> bool:
        """Return whether she left the rules as they are, apart from the number of sets."""
        return bool(self.cleaned_data["preset"] == AS_NOW)

    def house_in(self, currency: str) -> House:
        """Return the chosen house, or raise `Invalid` if its money is in another currency."""
        if not (house := self.house).fits(currency):
            reason = gettext(
                "These rules have a stake or prizes in %(own)s, and this night is to be in "
                "%(currency)s. Choose other rules. You can set its prizes afterwards."
            )
            raise Invalid("preset", reason % {"own": house.currency, "currency": currency})
        return house
