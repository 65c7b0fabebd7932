"""Typing a table's short code, for its pad or for the night's big screen."""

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
    return _ask(request, "nights/join.html", Table.get_absolute_url)


def tv(request: HttpRequest) -> HttpResponse:
    return _ask(
        request, "nights/tv.html", lambda table: reverse("screen", args=[table.night.screen_key])
    )


def _ask(request: HttpRequest, template: str, leads_to: Callable[[Table], str]) -> HttpResponse:
    form = bind_form(CodeForm, request)
    try:
        if form.is_bound:
            WRONG_TABLE_CODES.check(network_of(request))
        if form.is_valid():
            return redirect(leads_to(form.cleaned_data["code"]))
        if form.is_bound:
            WRONG_TABLE_CODES.spend(network_of(request))
    except Refused as refusal:
        messages.error(request, f"{refusal.reason} {_('Or scan the card’s QR code.')}")
        return render(request, template, {"form": CodeForm()}, status=refusal.status)
    return render(request, template, {"form": form})
