"""Holds the forms of a lobby's pages."""

from django import forms
from django.utils.translation import gettext_lazy as _

from core.players.models import NAME_LENGTH
from core.ui.forms import LineField
from core.ui.stale_forms import StaleCheckMixin
from games.nights.models import NICKNAME_LENGTH

ANOTHERS_NAME = forms.TextInput({"autocomplete": "off", "autocapitalize": "words"})


class JoinForm(forms.Form):
    name = LineField(
        label=_("Your name"),
        help_text=_("The other players see your first name, and only the start of your last."),
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "name", "autocapitalize": "words"}),
        error_messages={"required": _("Type your name.")},
    )


class AddForm(forms.Form):
    name = LineField(
        label=_("Add yourself, or someone with no phone"),
        max_length=NAME_LENGTH,
        widget=ANOTHERS_NAME,
        error_messages={"required": _("Type a name first.")},
    )


class RenameForm(StaleCheckMixin, forms.Form):
    name = LineField(label=_("Her name"), max_length=NAME_LENGTH, widget=ANOTHERS_NAME)


class NicknameForm(StaleCheckMixin, forms.Form):
    nickname = LineField(
        label=_("Nickname"),
        help_text=_("Such as “Tall Mary”. Leave it empty to go back to her name."),
        max_length=NICKNAME_LENGTH,
        required=False,
        widget=ANOTHERS_NAME,
    )
