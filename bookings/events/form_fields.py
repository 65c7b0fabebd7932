"""Define the fields that dress a night, and say when its doors open and when it ends."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from babel.dates import format_timedelta
from django import forms
from django.utils.translation import gettext_lazy as _

from bookings.events.models import MOST_MINUTES
from core.ui.decor import Decor
from core.ui.locales import site_language


class DecorSelect(forms.RadioSelect):
    template_name = "events/decor_select.html"


class DecorField(forms.ChoiceField):
    widget = DecorSelect

    def __init__(self, **options: Any) -> None:
        super().__init__(
            choices=[("", _("None")), *Decor.choices], required=False, initial="", **options
        )


class MinutesField(forms.IntegerField):
    """Choose a length of time from a list. It stays right when the night's start is changed."""

    widget = forms.Select

    def __init__(self, usual: Sequence[int], **options: Any) -> None:
        super().__init__(min_value=1, max_value=MOST_MINUTES, required=False, **options)
        self.usual = usual

    def offer(self, current: int | None) -> None:
        """List the usual lengths, and the one that the night has, which the API may have set."""
        lengths = sorted({*self.usual, *filter(None, [current])})
        self.widget.choices = [
            ("", _("Do not say")),
            *((each, _in_words(each)) for each in lengths),
        ]


def _in_words(length: int) -> str:
    hours, minutes = divmod(length, 60)
    parts = (timedelta(hours=hours), timedelta(minutes=minutes))
    return " ".join(
        format_timedelta(each, threshold=1, locale=site_language()) for each in parts if each
    )
