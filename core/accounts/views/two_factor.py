"""These pages turn two-factor sign-in on and off, and ask for its code."""

from typing import cast

from allauth.account.stages import LoginStage, LoginStageController
from django import forms
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from core.accounts import two_factor
from core.accounts.models import SecondFactor, User, user_of
from core.ui.forms import bind_form, bind_form_for_button, refusals_shown_on

PROPOSED = "two_factor_secret"  # In her session, until her app has proved that it has it.


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("The code from your app"),
        max_length=30,
        widget=forms.TextInput({"autocomplete": "one-time-code", "autocapitalize": "none"}),
    )


class SecondStep(LoginStage):  # type: ignore[misc]
    """This stage of allauth's sign-in asks for a second code from those who have turned it on."""

    key = urlname = "second_step"

    def handle(self) -> tuple[HttpResponse | None, bool]:
        is_needed = self.login.user and two_factor.has_second_factor(self.login.user)
        return redirect(self.urlname) if is_needed else None, True


@never_cache
def second_step(request: HttpRequest) -> HttpResponse:
    """Ask for the authenticator app's code, and then finish signing in."""
    stage = LoginStageController.enter(request, SecondStep.key)
    if stage is None:
        return redirect("account_request_login_code")
    form = bind_form(CodeForm, request)
    if form.is_valid():
        with refusals_shown_on(form):
            two_factor.use_code(stage.login.user, form.cleaned_data["code"])
            return cast(HttpResponse, stage.exit())
    return render(request, "accounts/second_step.html", {"form": form})


@never_cache
@login_required
def two_factor_settings(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    if user.is_stand_in:
        raise PermissionDenied(_("Sign in with your email to set this up."))
    factor = SecondFactor.objects.filter(user=user).first()
    return _turning_off(request, factor) if factor else _turning_on(request, user)


def _turning_on(request: HttpRequest, user: User) -> HttpResponse:
    secret = request.session.setdefault(PROPOSED, two_factor.new_secret())
    form = bind_form_for_button("on", CodeForm, request)
    if form.is_valid():
        with refusals_shown_on(form):
            spares = two_factor.turn_on(user, secret, form.cleaned_data["code"])
            del request.session[PROPOSED]
            user.set_unusable_password()  # Each session is tied to this, so her others end.
            user.save(update_fields=["password"])
            update_session_auth_hash(request, user)
            return render(request, "accounts/two_factor.html", {"spares": "\n".join(spares)})
    context = {"form": form, "secret": secret, "link": two_factor.link_for_the_app(user, secret)}
    return render(request, "accounts/two_factor.html", context)


def _turning_off(request: HttpRequest, factor: SecondFactor) -> HttpResponse:
    form = bind_form_for_button("off", CodeForm, request)
    if form.is_valid():
        with refusals_shown_on(form):
            two_factor.use_code(factor.user, form.cleaned_data["code"])
            two_factor.turn_off(factor.user)
            messages.success(request, _("Two-factor sign-in is off."))
            return redirect("manage")
    context = {"form": form, "spares_left": len(factor.spare_digests)}
    return render(request, "accounts/two_factor.html", context)
