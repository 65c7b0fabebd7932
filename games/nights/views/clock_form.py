"""Defines the console's form for the round timer and the countdown."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from core.ui.stale_forms import StaleCheckMixin
from games.nights.hosting.clock import COUNTDOWNS, TIMERS
from games.nights.models import Night


class SecondsField(forms.TypedChoiceField):
    """This field offers a few lengths, and takes any up to the longest. Zero is none."""

    def __init__(self, label: str, choices: dict[int, str]) -> None:
        super().__init__(label=label, choices=sorted(choices.items()), coerce=int)
        self.longest = max(choices)

    def valid_value(self, value: str) -> bool:
        return value.isdecimal() and len(value) < 5 and int(value) <= self.longest


class ClockForm(StaleCheckMixin, forms.Form):
    """Asks for both timers. Each list has the night's own length, which the API may have set."""

    def __init__(self, *, night: Night, **options: Any) -> None:
        timer, countdown = night.round_seconds or 0, night.countdown_seconds or 0
        super().__init__(initial={"timer": timer, "countdown": countdown}, **options)
        self.fields["timer"] = SecondsField(
            _("Ring the bell by timer"), {each: _timer(each) for each in (0, timer, *TIMERS)}
        )
        self.fields["countdown"] = SecondsField(
            _("Once every table has confirmed"),
            {each: _countdown(each) for each in (0, countdown, *COUNTDOWNS)},
        )


def _timer(seconds: int) -> str:
    if not seconds:
        return _("No timer")
    if seconds % 60:
        return _("%(seconds)s seconds after the starting bell") % {"seconds": seconds}
    return _("%(minutes)s min after the starting bell") % {"minutes": seconds // 60}


def _countdown(seconds: int) -> str:
    if not seconds:
        return _("Wait for me")
    return _("Next round in %(seconds)s seconds") % {"seconds": seconds}
