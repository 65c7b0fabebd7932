"""Serves the pages where a short code opens a table's pad, a lobby or a night's big screen."""

import re
from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.limits.networks import network_of
from core.limits.rates import WRONG_TABLE_CODES
from core.refusal import Refused
from core.ui.forms import bind_form
from games.nights.models import CODE_LENGTH, Night, Table

CODE_INPUT = forms.TextInput(
    {"autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false"}
)

CodeFinder = Callable[[str], str | None]
_code_finders: list[CodeFinder] = []


def register_code_finder(find: CodeFinder) -> None:
    """Register a function that returns the path that a typed code opens, or None.

    It is for higher packages. Their codes share the tables' page, and its limit on wrong tries.
    """
    _code_finders.append(find)


class CodeForm(forms.Form):
    """Asks for a table's short code, and cleans it to that table."""

    code = forms.CharField(
        label=gettext_lazy("The code on your table’s card"),
        max_length=3 * CODE_LENGTH,
        widget=CODE_INPUT,
    )

    def clean_code(self) -> Table:
        code = _plain(self.cleaned_data["code"])
        if (table := _table_with(code)) is None:
            if _other_path(code):
                reason = _("That code is for joining. The host’s Big screen page has the TV’s.")
                raise forms.ValidationError(reason)
            raise forms.ValidationError(
                _("No table in play has this code. Check the card and try again.")
            )
        return table


class AnyCodeForm(forms.Form):
    """Asks for a table's code or a lobby's, and cleans it to the path that it opens."""

    code = forms.CharField(
        label=gettext_lazy("The code on your table’s card, or on the screen"),
        max_length=3 * CODE_LENGTH,
        widget=CODE_INPUT,
    )

    def clean_code(self) -> str:
        code = _plain(self.cleaned_data["code"])
        table = _table_with(code)
        if not (path := table.get_absolute_url() if table else _other_path(code)):
            raise forms.ValidationError(
                _("No table in play has this code, and no game does. Check it and try again.")
            )
        return path


def _plain(typed: str) -> str:
    return re.sub(r"[^A-Z0-9]", "", typed.upper())


def _table_with(code: str) -> Table | None:
    return Table.objects.exclude(night__status=Night.Status.FINISHED).filter(code=code).first()


def _other_path(code: str) -> str | None:
    return next(filter(None, (find(code) for find in _code_finders)), None)


def join(request: HttpRequest) -> HttpResponse:
    """Ask for a code, and go to its table's score pad or to its lobby."""
    return _ask_for_code(request, "nights/join.html", AnyCodeForm, str)


def tv(request: HttpRequest) -> HttpResponse:
    """Ask for any table's code, and go to its night's big screen.

    A lobby's code will not do: whoever had it would then see the code that replaced it.
    """
    return _ask_for_code(
        request,
        "nights/tv.html",
        CodeForm,
        lambda table: reverse("screen", args=[table.night.screen_key]),
    )


def _ask_for_code(
    request: HttpRequest, template: str, asking: type[forms.Form], leads_to: Callable[[Any], str]
) -> HttpResponse:
    form = bind_form(asking, request)
    try:
        if form.is_bound:
            WRONG_TABLE_CODES.check(network_of(request))
        if form.is_valid():
            return redirect(leads_to(form.cleaned_data["code"]))
        if form.is_bound:
            WRONG_TABLE_CODES.spend(network_of(request))
    except Refused as refusal:
        advice = _("Or scan the QR code.")
        messages.error(request, f"{refusal.reason} {advice}")
        return render(request, template, {"form": asking()}, status=refusal.status)
    return render(request, template, {"form": form})
