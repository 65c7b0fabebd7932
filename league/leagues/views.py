"""These pages start leagues, and manage their venues and admins."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from core.accounts.models import User, user_of
from core.ui.forms import bind_form_for_button, posted_id, refusals_flashed, refusals_shown_on
from core.venues.access import staff_venue
from core.venues.models import Role, Venue
from league.leagues import administration
from league.leagues.access import admin_league, is_admin, leagues_run_by
from league.leagues.forms import AdminForm, NameForm, VenueForm, find_venue
from league.leagues.models import League


@login_required
def house_league(request: HttpRequest, slug: str) -> HttpResponse:
    """Redirect to the venue's house league, creating it if needed."""
    venue = staff_venue(request, slug, Role.MANAGER)
    return redirect("manage_league", administration.house_league(venue).pk)


@never_cache
@login_required
def venue_leagues(request: HttpRequest, slug: str) -> HttpResponse:
    """Let a venue start a league, and join or leave other leagues."""
    venue, user = staff_venue(request, slug, Role.MANAGER), user_of(request)
    form = bind_form_for_button("found", NameForm, request)
    if form.is_valid():
        return redirect(
            "league_settings",
            administration.create_league(venue, form.cleaned_data["name"], by=user).pk,
        )
    for name, act in {"join": administration.join, "leave": administration.leave}.items():
        if name in request.POST:
            with refusals_flashed(request):
                act(get_object_or_404(League, pk=posted_id(request, name)), venue, by=user)
            return redirect("venue_leagues", slug)
    joinings = venue.joinings.filter(league__is_house=False).select_related("league__venue")
    context = {
        "venue": venue,
        "form": form,
        "joinings": joinings.prefetch_related("league__admins").order_by("agreed", "pk"),
        "hers": set(leagues_run_by(user)),
    }
    return render(request, "leagues/of_a_venue.html", context)


@never_cache
@login_required
def settings(request: HttpRequest, league_id: UUID) -> HttpResponse:
    """Let an admin rename the league, and change its venues and admins."""
    league, user = admin_league(request, league_id), user_of(request)
    naming = bind_form_for_button("rename", NameForm, request, initial={"name": league.title})
    inviting, adding = (
        bind_form_for_button("invite", VenueForm, request),
        bind_form_for_button("add", AdminForm, request),
    )
    if naming.is_valid():
        administration.rename_league(league, naming.cleaned_data["name"], by=user)
        return _redirect_after_saving(request, league)
    if inviting.is_valid():
        with refusals_shown_on(inviting):
            administration.invite_venue(league, find_venue(inviting.cleaned_data["venue"]), by=user)
            return _redirect_after_saving(request, league)
    if adding.is_valid():
        with refusals_shown_on(adding):
            administration.add_admin(league, adding.cleaned_data["email"], by=user)
            return _redirect_after_saving(request, league)
    with refusals_flashed(request):
        if "drop" in request.POST:
            administration.leave(
                league, get_object_or_404(Venue, pk=posted_id(request, "drop")), by=user
            )
            return _redirect_after_saving(request, league)
        if "remove" in request.POST:
            administration.remove_admin(
                league, get_object_or_404(User, pk=posted_id(request, "remove")), by=user
            )
            return _redirect_after_saving(request, league)
    context = {
        "league": league,
        "naming": naming,
        "inviting": inviting,
        "adding": adding,
        "joinings": league.joinings.select_related("venue").order_by("venue__name"),
        "admins": league.admins.order_by("email"),
    }
    return render(request, "leagues/settings.html", context)


def _redirect_after_saving(request: HttpRequest, league: League) -> HttpResponse:
    """Confirm the change and redirect, away from the league if she has just removed herself."""
    messages.success(request, _("Saved."))
    return (
        redirect("league_settings", league.pk) if is_admin(request, league) else redirect("manage")
    )
