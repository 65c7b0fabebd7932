"""This page makes and revokes API tokens."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from core.accounts.models import TOKEN_NAME_LENGTH, Token, User, user_of
from core.ui.confirming import Confirmation
from core.ui.forms import LineField, bind_form_for_button, posted_id, refusals_flashed
from core.venues.access import venues_of
from core.venues.tokens import make_token, revoke_token

MAX_TOKENS = 20


class TokenForm(forms.Form):
    name = LineField(label=_("What it is for"), max_length=TOKEN_NAME_LENGTH)
    read_only = forms.BooleanField(label=_("It can only read"), required=False)

    def __init__(self, *, user: User, **options: Any) -> None:
        super().__init__(**options)
        self.user = user
        self.fields["venue_id"] = forms.TypedChoiceField(
            label=_("It works at"),
            choices=[
                ("", _("Everything that I can reach")),
                *venues_of(user).values_list("pk", "name"),
            ],
            coerce=UUID,
            empty_value=None,
            required=False,
        )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if self.user.tokens.filter(name=name).exists():
            raise forms.ValidationError(
                _("You have a token of this name. Revoke it, or choose another.")
            )
        if self.user.tokens.count() >= MAX_TOKENS:
            raise forms.ValidationError(_("You can have at most 20 tokens. Revoke one first."))
        return name


@never_cache
@login_required
def tokens(request: HttpRequest) -> HttpResponse:
    user, secret = user_of(request), ""
    if user.is_stand_in:
        raise PermissionDenied(_("Sign in with your email to make a token."))
    if "revoke" in request.POST:
        with refusals_flashed(request):
            if token := user.tokens.filter(pk=posted_id(request, "revoke")).first():
                if not (question := _question_before_revoking(token)).is_given(request):
                    return question.page(request, request.path)
                revoke_token(token)
            messages.success(request, _("That token no longer works."))
        return redirect("tokens")
    form = bind_form_for_button("make", TokenForm, request, user=user)
    if form.is_valid():
        secret, form = make_token(user, **form.cleaned_data), TokenForm(user=user)
    names = dict(venues_of(user).values_list("pk", "name"))
    rows = [
        (each, each.venue_id and names.get(each.venue_id, str(_("A venue that you have left"))))
        for each in user.tokens.order_by("-created_at")
    ]
    return render(request, "venues/tokens.html", {"form": form, "secret": secret, "tokens": rows})


def _question_before_revoking(token: Token) -> Confirmation:
    name = token.name or gettext("From the command line")
    return Confirmation(
        gettext("Revoke the token “%(name)s”?") % {"name": name},
        [gettext("Any program that uses it stops working. This cannot be undone.")],
        gettext("Yes, revoke it"),
    )
