"""These pages let a player share, download or erase her history."""

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from core.accounts.models import user_of
from core.players.models import NAME_LENGTH
from core.ui.forms import (
    EmailField,
    LineField,
    bind_form_for_button,
    posted_id,
    refusals_flashed,
    refusals_shown_on,
)
from league.history.erasing import check_confirmation, erase
from league.history.exporting import her_data
from league.history.models import Profile
from league.people.identity import own_players


class ShareForm(forms.Form):
    name = LineField(label=_("The name on your page"), max_length=NAME_LENGTH)


class EraseForm(forms.Form):
    email = EmailField(label=_("To be sure, type your email"))
    email.widget.attrs["autocomplete"] = "off"


@never_cache
@login_required
def privacy(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    shared, first = Profile.objects.filter(user=user).first(), own_players(user).first()
    name = shared.name if shared else first.public_name if first else ""
    sharing = bind_form_for_button("share", ShareForm, request, initial={"name": name})
    erasing = bind_form_for_button("erase", EraseForm, request)
    if sharing.is_valid():
        Profile.objects.update_or_create(user=user, defaults=sharing.cleaned_data)
        return redirect("privacy")
    if erasing.is_valid():
        with refusals_shown_on(erasing):
            check_confirmation(user, erasing.cleaned_data["email"])
            if erase(user):
                logout(request)
                messages.success(request, _("You have been erased."))
            else:
                messages.success(
                    request,
                    _("Your history is erased. Your account stays, as you run things here."),
                )
            return redirect("home")
    if "stop" in request.POST or "unclaim" in request.POST:
        with refusals_flashed(request):
            gone = (
                user.claims.filter(pk=posted_id(request, "unclaim"))
                if "unclaim" in request.POST
                else Profile.objects.filter(user=user)
            )
            gone.delete()
        return redirect("privacy")
    claims = user.claims.select_related("venue").order_by("-at")
    return render(
        request,
        "history/privacy.html",
        {"profile": shared, "sharing": sharing, "erasing": erasing, "claims": claims},
    )


@never_cache
@login_required
def download(request: HttpRequest) -> HttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="my-bunco.json"'}
    return JsonResponse(
        her_data(user_of(request)),
        json_dumps_params={"indent": 1, "ensure_ascii": False},
        headers=headers,
    )
