"""Defines the console's form for the round timer and the countdown."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.ui.stale_forms import StaleCheckMixin
from games.nights.hosting.clock import COUNTDOWNS, LONGEST_TIMER, SHORTEST_TIMER, TIMERS
from games.nights.house import House
from games.nights.models import Night


class SecondsField(forms.TypedChoiceField):
    """This field offers a few lengths, and takes any up to the longest. Zero is none."""

    def __init__(self, label: str, choices: dict[int, str]) -> None:
        super().__init__(label=label, choices=sorted(choices.items()), coerce=int)
        self.longest = max(choices)

    def valid_value(self, value: str) -> bool:
        return value.isdecimal() and len(value) < 5 and int(value) <= self.longest


class ClockForm(StaleCheckMixin, forms.Form):
    """Asks for both timers. Each takes the night's own length, which the API may have set."""

    def __init__(self, *, night: Night, **options: Any) -> None:
        self.timer_now, countdown = night.round_seconds, night.countdown_seconds or 0
        super().__init__(initial={"timer": self.timer_now or "", "countdown": countdown}, **options)
        self.fields["timer"] = forms.IntegerField(
            label=_("Ring the bell by timer"),
            help_text=_timer_help(self.timer_now),
            required=False,
            widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
        )
        self.fields["countdown"] = SecondsField(
            _("Once every table has confirmed"),
            {each: _countdown(each) for each in (0, countdown, *COUNTDOWNS)},
        )

    def clean_timer(self) -> int | None:
        seconds: int | None = self.cleaned_data["timer"]
        if seconds and seconds != self.timer_now and not SHORTEST_TIMER <= seconds <= LONGEST_TIMER:
            reason = _("Give a timer of %(least)s to %(most)s seconds, or leave it empty.")
            raise forms.ValidationError(reason % {"least": SHORTEST_TIMER, "most": LONGEST_TIMER})
        return seconds


def usual_timers(night: Night) -> list[tuple[int, str]]:
    """Return each length that is one tap away, with its words. The house's own is among them."""
    own = House.stored(night.rules).customs.round_seconds or 0
    return [(each, _timer(each)) for each in sorted({0, own, *TIMERS})]


def _timer_help(seconds: int | None) -> str:
    if not seconds:
        return _("There is no timer. To set one, give the seconds that a round lasts.")
    now = _("It rings %(seconds)s seconds after the starting bell. Empty this for no timer.")
    return now % {"seconds": seconds}


def _timer(seconds: int) -> str:
    if not seconds:
        return _("No timer")
    if seconds % 60:
        return _("%(seconds)s seconds") % {"seconds": seconds}
    minutes = seconds // 60
    return ngettext("%(count)s minute", "%(count)s minutes", minutes) % {"count": minutes}


def _countdown(seconds: int) -> str:
    if not seconds:
        return _("Wait for me")
    return _("Next round in %(seconds)s seconds") % {"seconds": seconds}
