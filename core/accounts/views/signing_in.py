"""These pages sign people in and out, and welcome the site's owner."""

from typing import cast

from allauth.account.views import request_login_code
from django import forms
from django.conf import settings
from django.contrib.auth import login, logout
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from core.accounts import owner
from core.ui.forms import EmailField, bind_form, refusals_shown_on


class ClaimForm(forms.Form):
    email = EmailField(label=_("Your email"), help_text=_("You will use it to sign in next time."))


def welcome(request: HttpRequest, key: str) -> HttpResponse:
    """Make whoever opens the one-time link the site's owner, and sign her in."""
    if not owner.is_claim_key(key):
        raise Http404
    if owner.has_owner():
        return render(request, "accounts/welcome_used.html", status=410)
    form = bind_form(ClaimForm, request)
    if form.is_valid():
        with refusals_shown_on(form):
            login(request, owner.claim(form.cleaned_data["email"]))
            return redirect("manage")
    return render(request, "accounts/welcome.html", {"form": form})


def sign_in(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect(settings.LOGIN_REDIRECT_URL)
    return cast(HttpResponse, request_login_code(request))


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    logout(request)
    return redirect("account_request_login_code" if "again" in request.POST else "home")
