"""Define the forms for a club's members, rota and dishes."""

from collections.abc import Sequence
from typing import Any
from uuid import uuid4

from django import forms
from django.utils.translation import gettext_lazy as _

from bookings.clubs.models import DISH_LENGTH, MAX_MEMBERS, ClubNight, Kind, Member
from bookings.events.models import Event
from bookings.rosters.forms import PeopleField
from core.players.models import NAME_LENGTH
from core.ui.dates import weekday_date
from core.ui.forms import EmailField, LineField
from core.ui.stale_forms import SHOWN, StaleCheckMixin
from core.venues.models import ADDRESS_LENGTH

AS_TILES = forms.RadioSelect({"class": "choices"})


class AddMembersForm(forms.Form):
    people = PeopleField(
        label=_("Their names"),
        help_text=_("One on each line, with an email after it if she has one."),
        most=MAX_MEMBERS,
    )
    kind = forms.TypedChoiceField(
        label=_("Each is a"),
        choices=Kind.choices[:2],
        coerce=Kind,
        initial=Kind.REGULAR,
        widget=AS_TILES,
    )


class MemberForm(StaleCheckMixin, forms.Form):
    name = LineField(label=_("Name"), max_length=NAME_LENGTH)
    email = EmailField(label=_("Email"), required=False)
    email.widget.attrs["autocomplete"] = "off"
    address = LineField(
        label=_("Home address"),
        help_text=_("Members see it on the nights that she hosts. Nobody else does."),
        max_length=ADDRESS_LENGTH,
        required=False,
    )
    kind = forms.TypedChoiceField(
        label=_("She is a"), choices=Kind.choices, coerce=Kind, widget=AS_TILES
    )

    def changes(self) -> dict[str, str]:
        """Return the details that she changed in the valid form."""
        return {name: each for name, each in self.cleaned_data.items() if name in self.changed_data}


class RotaForm(StaleCheckMixin, forms.Form):
    """Ask for the hostess of each coming night."""

    def __init__(
        self, *, events: Sequence[Event], members: Sequence[Member], **options: Any
    ) -> None:
        super().__init__(**options)
        self.events, self.members = events, {str(each.pk): each for each in members}
        hostesses = dict(ClubNight.objects.filter(event__in=events).values_list("event", "hostess"))
        for event in events:
            self.fields[event.pk.hex] = forms.ChoiceField(
                label=weekday_date(event.starts_at, event.venue),
                choices=[
                    ("", _("Nobody yet")),
                    *((pk, each.name) for pk, each in self.members.items()),
                ],
                initial=str(hostesses.get(event.pk) or ""),
                # A page of 0.1.0 says in this way what it showed.
                show_hidden_initial=self.is_bound and SHOWN not in self.data,
                required=False,
            )

    def rows(self) -> list[tuple[Event, forms.BoundField]]:
        return [(event, self[event.pk.hex]) for event in self.events]

    def changes(self) -> list[tuple[Event, Member | None]]:
        """Return each night whose hostess was changed, with its new hostess or None."""
        changed = [event for event in self.events if event.pk.hex in self.changed_data]
        return [(event, self.members.get(self.cleaned_data[event.pk.hex])) for event in changed]


class DishForm(forms.Form):
    id = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    what = LineField(
        label=_("Something else"),
        max_length=DISH_LENGTH,
        error_messages={"required": _("Say what it is, such as “Lemon bars”.")},
    )


class HostessDishForm(DishForm):
    """Let the hostess add a dish, and say who brings it."""

    def __init__(self, *, members: Sequence[Member], **options: Any) -> None:
        super().__init__(**options)
        players = {str(each.player_id): each.player for each in members}
        self.fields["what"].label = _("Something to bring")
        self.fields["player"] = forms.TypedChoiceField(
            label=_("Who brings it"),
            choices=[
                ("", _("Anyone may sign up")),
                *((pk, each.name) for pk, each in players.items()),
            ],
            coerce=players.get,
            empty_value=None,
            required=False,
        )
