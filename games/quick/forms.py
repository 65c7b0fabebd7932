"""Defines the forms that start a game on the spot, fix its names and keep its group."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, cast
from uuid import UUID, uuid4

from django import forms
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.crypto import digest
from core.players.matching import players_for_names
from core.players.models import NAME_LENGTH, Player
from core.players.names import name_key
from core.ui.forms import LineField, TextField
from core.ui.stale_forms import StaleCheckMixin
from core.venues import models as venues
from games.nights.house.choices import RulesChoice, example_choices, preset_choices, rules_choices
from games.nights.limits import MOST_PLAYERS_IN_A_QUICK_GAME
from games.nights.views.house_form import choice_label
from games.quick.names import filled_up
from games.quick.pasted_lists import names_in
from games.quick.regulars import regulars_of
from games.quick.starting import Place, too_many_players
from games.rules.movement.roster import MIN_PLAYERS

LONGEST_LIST = 10_000
LOBBY = "lobby"  # The name of the button that opens one.


class StartForm(forms.Form):
    """Asks for names and a house. Its `offers` are the houses to choose from."""

    players = TextField(
        label=_("Who’s playing?"),
        help_text=_("Type or paste their names, one to a line."),
        max_length=LONGEST_LIST,
        required=False,
        rows=5,
    )
    house = forms.ChoiceField(
        label=_("House rules"), widget=forms.RadioSelect({"class": "choices"}), required=False
    )
    form_id = forms.CharField(
        widget=forms.HiddenInput, max_length=40, required=False, initial=uuid4
    )

    def __init__(self, *, offers: Mapping[str, RulesChoice], **options: Any) -> None:
        super().__init__(**options)
        self.offers = offers
        field = cast(forms.ChoiceField, self.fields["house"])
        field.choices = [(key, choice_label(offer)) for key, offer in offers.items()]
        field.initial = next(iter(offers))
        self.fields["players"].widget.attrs |= {"autocapitalize": "words", "spellcheck": "false"}

    def clean_players(self) -> list[str]:
        names = names_in(self.cleaned_data["players"])
        if len(names) > MOST_PLAYERS_IN_A_QUICK_GAME:
            raise forms.ValidationError(too_many_players(len(names)).reason)
        if too_long := next((name for name in names if len(name) > NAME_LENGTH), None):
            reason = gettext("“%(name)s” is over %(most)s letters. Put one name on each line.")
            values = {"name": Truncator(too_long).chars(30), "most": NAME_LENGTH}
            raise forms.ValidationError(reason % values)
        return names

    @property
    def offer(self) -> RulesChoice:
        """Return the house that is chosen, which is the first unless she picked another."""
        return self.offers.get(self["house"].value()) or next(iter(self.offers.values()))

    @property
    def wants_a_lobby(self) -> bool:
        return LOBBY in self.data

    @property
    def request_digest(self) -> str:
        """Return a hash that is the same only if this very form is sent again, unchanged."""
        if not self.cleaned_data["form_id"]:
            return ""
        return digest(json.dumps([self.cleaned_data, self.wants_a_lobby], sort_keys=True))


class PlayNowForm(StartForm):
    """Starts a visitor's game. `guess-place.js` fills in its two hints."""

    head_count = forms.IntegerField(
        label=_("Or just how many"),
        min_value=MIN_PLAYERS,
        max_value=MOST_PLAYERS_IN_A_QUICK_GAME,
        required=False,
        widget=forms.NumberInput({"inputmode": "numeric"}),
        error_messages={
            "min_value": _("A game needs at least two players."),
            "max_value": _("A quick game takes up to %(limit_value)s players."),
        },
    )
    time_zone = forms.CharField(widget=forms.HiddenInput, required=False)
    languages = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, **options: Any) -> None:
        hints = options.get("data", {})
        self.place = Place.guessed(hints.get("time_zone", ""), hints.get("languages", "").split())
        currency = self.place.currency
        super().__init__(offers=preset_choices(currency) | example_choices(currency), **options)
        self.fields["players"].widget.attrs["data-counted"] = gettext("Names so far: {count}")

    def clean(self) -> None:
        """Add numbered players up to the head count. A number typed as the only name is one."""
        if self.errors:
            return
        names, count = self.cleaned_data["players"], self.cleaned_data["head_count"]
        if len(names) == 1 and names[0].isdecimal():
            names, count = [], int(names[0])
        if count and count > MOST_PLAYERS_IN_A_QUICK_GAME:
            self.add_error("players", too_many_players(count).reason)
        elif count and count < len(names):
            reason = gettext("You typed %(count)s names. Raise this number, or leave it empty.")
            self.add_error("head_count", reason % {"count": len(names)})
        elif max(len(names), count or 0) < MIN_PLAYERS and not self.wants_a_lobby:
            self.add_error("players", _too_few(names))
        else:
            self.cleaned_data["players"] = filled_up(names, count or 0)


def _too_few(names: Sequence[str]) -> str:
    if names and len(names[0].split()) > 2:
        return gettext("That reads as one name. Put each on its own line, or commas between them.")
    return gettext("Type at least two names, or say how many play.")


class VenuePlayForm(StartForm):
    """Starts a night at a venue, from its regulars and any other names."""

    regulars = forms.MultipleChoiceField(
        label=_("Who’s here?"),
        widget=forms.CheckboxSelectMultiple({"class": "ticks whole"}),
        required=False,
        error_messages={"invalid_choice": _("The list has changed. Check it, and start again.")},
    )

    def __init__(self, *, venue: venues.Venue, **options: Any) -> None:
        offers = rules_choices(venue).items()
        fitting = {key: each for key, each in offers if each.house.fits(venue.currency)}
        super().__init__(offers=fitting, **options)
        self.venue, regulars = venue, regulars_of(venue)
        self.listed = {str(each.player.pk): each.player for each in regulars}
        field = cast(forms.MultipleChoiceField, self.fields["regulars"])
        field.choices = [(pk, player.name) for pk, player in self.listed.items()]
        field.initial = [str(each.player.pk) for each in regulars if each.is_expected]
        if regulars:
            self.fields["players"].label = _("Anyone else?")
            self.fields["players"].widget.attrs["rows"] = 3

    def clean_players(self) -> list[str]:
        """Refuse a regular's name, which would start a second record for her."""
        names, listed = super().clean_players(), {each.name_key for each in self.listed.values()}
        if known := next((name for name in names if name_key(name) in listed), None):
            reason = gettext("%(name)s is in the list above. For someone else, add an initial.")
            raise forms.ValidationError(reason % {"name": known})
        return names

    def save_players(self) -> list[Player]:
        """Return the regulars who are checked, and a player for each typed name."""
        checked = [self.listed[pk] for pk in dict.fromkeys(self.cleaned_data["regulars"])]
        return [*checked, *players_for_names(self.venue, self.cleaned_data["players"])]


class NamesForm(StaleCheckMixin, forms.Form):
    """Shows each player's name in a box of its own."""

    def __init__(self, *, players: Sequence[Player], **options: Any) -> None:
        super().__init__(**options)
        self.players = players
        empty = gettext("Give her a name. To take her out of the game, go to Players and seats.")
        for number, player in enumerate(players, 1):
            self.fields[str(player.pk)] = LineField(
                label=gettext("Name %(number)s") % {"number": number},
                max_length=NAME_LENGTH,
                initial=player.name,
                widget=forms.TextInput({"autocapitalize": "words", "autocomplete": "off"}),
                error_messages={"required": empty},
            )

    @property
    def names(self) -> dict[UUID, str]:
        """Return each player's name as it now reads, by her id."""
        return {each.pk: self.cleaned_data[str(each.pk)] for each in self.players}


class KeepForm(forms.Form):
    name = LineField(
        label=_("What is your group called?"),
        help_text=_("Such as “Maple Street Bunco”. You can change it later."),
        max_length=venues.NAME_LENGTH,
    )
