"""This form takes the address of someone who wants to follow a venue."""

from django import forms
from django.utils.translation import gettext_lazy as _

from core.ui.forms import EmailField


class FollowForm(forms.Form):
    email = EmailField(label=_("Your email"))
