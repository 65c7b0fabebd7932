"""These pages start leagues, and manage their venues and admins."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from core.accounts.models import User, user_of
from core.ui.confirming import Confirmation
from core.ui.forms import bind_form_for_button, posted_id, refusals_flashed, refusals_shown_on
from core.venues.access import staff_venue
from core.venues.models import Role, Venue
from league.leagues import administration, questions
from league.leagues.access import (
    admin_league,
    admins_of,
    everyone_who_runs,
    is_admin,
    leagues_run_by,
    staff_who_run,
)
from league.leagues.forms import AdminForm, NameForm, RenameForm, VenueForm, find_venue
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
    if request.POST.keys() & {"join", "leave", "publish"}:
        with refusals_flashed(request):
            if question := _act_as_venue(request, venue):
                return question.page(request, request.path, venue=venue)
        return redirect("manage_venue" if "publish" in request.POST else "venue_leagues", slug)
    joinings = venue.joinings.filter(league__is_house=False).select_related("league__venue")
    context = {
        "venue": venue,
        "form": form,
        "joinings": [
            (each, everyone_who_runs(each.league)) for each in joinings.order_by("agreed", "pk")
        ],
        "hers": set(leagues_run_by(user)),
    }
    return render(request, "leagues/of_a_venue.html", context)


def _act_as_venue(request: HttpRequest, venue: Venue) -> Confirmation | None:
    """Do what the posted button asks, or return the question that she must answer first."""
    if "publish" in request.POST:
        with transaction.atomic():
            _publish(request, administration.house_league(venue))
        return None
    button = "join" if "join" in request.POST else "leave"
    league = get_object_or_404(League, pk=posted_id(request, button))
    if button == "leave":
        return _leave(request, league, venue)
    is_invited = league.joinings.filter(venue=venue, agreed=False).exists()
    question = questions.before_a_club_joins(league)
    if is_invited and venue.is_private and league.is_open_to_all and not question.is_given(request):
        return question
    administration.join(league, venue, by=user_of(request))
    messages.success(request, _("Your nights now count in %(league)s.") % {"league": league.title})
    return None


def _leave(request: HttpRequest, league: League, venue: Venue) -> Confirmation | None:
    """Take the venue out, or return the question to ask first. An invitation just ends."""
    if league.is_house or not league.venues().filter(pk=venue.pk).exists():
        done = _("%(venue)s is not in the league, and is no longer invited.")
        effect = ""
    elif (question := questions.before_leaving(league, venue)).is_given(request):
        done, effect = _("%(venue)s is out of the league."), question.effects[0]
    else:
        return question
    administration.leave(league, venue, by=user_of(request))
    messages.success(request, f"{done % {'venue': venue.name}} {effect}".strip())
    return None


def _publish(request: HttpRequest, league: League) -> None:
    is_public = request.POST["publish"] == "yes"
    administration.set_public(league, is_public, by=user_of(request))
    if is_public:
        messages.success(request, _("The rankings are public."))
    else:
        messages.success(request, _("Only players and staff can see the rankings."))


@never_cache
@login_required
def settings(request: HttpRequest, league_id: UUID) -> HttpResponse:
    """Let an admin rename the league, and change its venues and admins."""
    league, user = admin_league(request, league_id), user_of(request)
    naming = bind_form_for_button("rename", RenameForm, request, initial={"name": league.title})
    inviting, adding = (
        bind_form_for_button("invite", VenueForm, request),
        bind_form_for_button("add", AdminForm, request),
    )
    if naming.is_valid():
        if "name" in naming.changed_data:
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
    if request.POST.keys() & {"drop", "remove", "publish"}:
        with refusals_flashed(request):
            if question := _act_as_admin(request, league):
                return question.page(request, request.path)
        return _back_to_settings(request, league)
    context = {
        "league": league,
        "naming": naming,
        "inviting": inviting,
        "adding": adding,
        "joinings": league.joinings.select_related("venue").order_by("venue__name"),
        "admins": admins_of(league),
        "owners": [] if league.is_house else staff_who_run(league),
    }
    return render(request, "leagues/settings.html", context)


def _act_as_admin(request: HttpRequest, league: League) -> Confirmation | None:
    """Do what the posted button asks, or return the question that she must answer first."""
    if "publish" in request.POST:
        _publish(request, league)
        return None
    if "drop" in request.POST:
        return _leave(request, league, get_object_or_404(Venue, pk=posted_id(request, "drop")))
    admin, user = get_object_or_404(User, pk=posted_id(request, "remove")), user_of(request)
    question = questions.before_stepping_down(league)
    if admin == user and user not in staff_who_run(league) and not question.is_given(request):
        return question
    administration.remove_admin(league, admin, by=user)
    messages.success(request, _("Saved."))
    return None


def _redirect_after_saving(request: HttpRequest, league: League) -> HttpResponse:
    messages.success(request, _("Saved."))
    return _back_to_settings(request, league)


def _back_to_settings(request: HttpRequest, league: League) -> HttpResponse:
    """Redirect to the settings, or away from the league if she no longer runs it."""
    return (
        redirect("league_settings", league.pk) if is_admin(request, league) else redirect("manage")
    )
