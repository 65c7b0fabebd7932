"""Serves the pages where a table's short code opens its pad, or its night's big screen."""

import re
from collections.abc import Callable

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


class CodeForm(forms.Form):
    """Asks for a table's short code, and cleans it to that table."""

    code = forms.CharField(
        label=gettext_lazy("The code on your table’s card"),
        max_length=3 * CODE_LENGTH,
        widget=forms.TextInput(
            {"autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false"}
        ),
    )

    def clean_code(self) -> Table:
        code = re.sub(r"[^A-Z0-9]", "", self.cleaned_data["code"].upper())
        table = Table.objects.exclude(night__status=Night.Status.FINISHED).filter(code=code).first()
        if table is None:
            raise forms.ValidationError(
                _("No table in play has this code. Check the card and try again.")
            )
        return table


def join(request: HttpRequest) -> HttpResponse:
    """Ask for a table's code, and go to its score pad."""
    return _ask_for_code(request, "nights/join.html", Table.get_absolute_url)


def tv(request: HttpRequest) -> HttpResponse:
    """Ask for any table's code, and go to its night's big screen."""
    return _ask_for_code(
        request, "nights/tv.html", lambda table: reverse("screen", args=[table.night.screen_key])
    )


def _ask_for_code(
    request: HttpRequest, template: str, leads_to: Callable[[Table], str]
) -> HttpResponse:
    form = bind_form(CodeForm, request)
    try:
        if form.is_bound:
            WRONG_TABLE_CODES.check(network_of(request))
        if form.is_valid():
            return redirect(leads_to(form.cleaned_data["code"]))
        if form.is_bound:
            WRONG_TABLE_CODES.spend(network_of(request))
    except Refused as refusal:
        advice = _("Or scan the card’s QR code.")
        messages.error(request, f"{refusal.reason} {advice}")
        return render(request, template, {"form": CodeForm()}, status=refusal.status)
    return render(request, template, {"form": form})
