"""These pages let a player share, download or erase her history."""

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db.models import Count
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
from core.ui.stale_forms import StaleCheckMixin
from league.history.erasing import check_confirmation, erase, why_not_yet
from league.history.erasure_preview import before_erasing, has_several_names
from league.history.exporting import her_data
from league.history.models import Profile
from league.history.sharing import share_history, stop_sharing
from league.people.claiming import give_up_claim
from league.people.disowning import names_under, say_whether_hers
from league.people.identity import own_players


class ShareForm(StaleCheckMixin, forms.Form):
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
        with refusals_shown_on(sharing):
            share_history(user, sharing.cleaned_data["name"], request.POST["share"])
            return redirect("privacy")
    if erasing.is_valid():
        with refusals_shown_on(erasing):
            check_confirmation(user, erasing.cleaned_data["email"])
            return _erase(request)
    if request.POST.keys() & {"stop", "unclaim", "not_me", "is_me"}:
        with refusals_flashed(request):
            _handle_button(request)
        return redirect("privacy")
    claims = user.claims.filter(part_of=None).annotate(more=Count("parts"))
    context = {
        "profile": shared,
        "sharing": sharing,
        "erasing": erasing,
        "erasure": before_erasing(user),
        "why_not_yet": why_not_yet(user),
        "names": names_under(user),
        "claims": claims.select_related("venue").order_by("-at"),
    }
    return render(request, "history/privacy.html", context)


def _erase(request: HttpRequest) -> HttpResponse:
    """Erase her, unless there are several names or the page showed something else. Then ask."""
    user = user_of(request)
    question = before_erasing(user)
    is_as_shown = request.POST.get("seen", question.mark) == question.mark
    if (has_several_names(user) or not is_as_shown) and not question.is_given(request):
        return question.page(request, request.path)
    if erase(user):
        logout(request)
        messages.success(request, _("You have been erased."))
    else:
        messages.success(
            request, _("Your history is erased. Your account stays, as you run things here.")
        )
    return redirect("home")


def _handle_button(request: HttpRequest) -> None:
    user = user_of(request)
    if "stop" in request.POST:
        stop_sharing(user)
    elif "unclaim" in request.POST:
        for claim in user.claims.filter(pk=posted_id(request, "unclaim")):
            give_up_claim(claim)
    elif "not_me" in request.POST:
        name = say_whether_hers(user, posted_id(request, "not_me"), is_her=False).name
        done = _("%(name)s is out of your history, and erasing yourself will not erase her.")
        messages.success(request, done % {"name": name})
    else:
        name = say_whether_hers(user, posted_id(request, "is_me"), is_her=True).name
        messages.success(request, _("%(name)s counts as you again.") % {"name": name})


@never_cache
@login_required
def download(request: HttpRequest) -> HttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="my-bunco.json"'}
    return JsonResponse(
        her_data(user_of(request)),
        json_dumps_params={"indent": 1, "ensure_ascii": False},
        headers=headers,
    )
