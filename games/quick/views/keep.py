"""Serves the page that keeps a quick game's group as a home club."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from core.accounts.models import User
from core.accounts.signin import AskForCodeForm
from core.ui.forms import bind_form, refusals_shown_on
from core.venues.access import staff_venue
from games.quick.access import held_game
from games.quick.forms import KeepForm
from games.quick.keeping import keep_group, may_keep
from games.quick.models import QuickNight


@never_cache
def keep(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Ask for the club's name, after an email code if nobody is signed in on this browser.

    This is the one page of a game where `request.user` is the visitor herself.
    """
    if (game := held_game(request, event_id)) is None:
        if not request.user.is_authenticated:
            return redirect_to_login(request.path)
        kept = get_object_or_404(QuickNight, pk=event_id).event.venue  # If she has come back here.
        return redirect("manage_venue", staff_venue(request, kept.slug).slug)
    if not may_keep(request.user):
        raise PermissionDenied(_("Only the site's owner can open a venue here."))
    context: dict[str, object] = {"event": game.events.get(pk=event_id), "venue": game.venue}
    if not isinstance(request.user, User):
        return render(request, "quick/keep.html", context | {"code_form": AskForCodeForm()})
    form = bind_form(KeepForm, request)
    if form.is_valid():
        with refusals_shown_on(form):
            club = keep_group(game, form.cleaned_data["name"], by=request.user)
            messages.success(request, _("Your club is ready, with its members, rules and season."))
            return redirect("manage_venue", club.slug)
    return render(request, "quick/keep.html", context | {"form": form})
