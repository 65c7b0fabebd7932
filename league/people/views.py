"""These pages merge a league's players, and answer claims at a venue."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from core.accounts.models import user_of
from core.ui.forms import posted_id, refusals_flashed
from core.venues.access import staff_venue
from core.venues.models import Role
from league.leagues.access import admin_league
from league.leagues.models import League
from league.people.claiming import answer_claim, candidates
from league.people.directory import directory_of, players_in
from league.people.duplicates import likely_duplicates
from league.people.merging import keep_apart, merge, undo_merge
from league.people.models import Claim

MOST_ANSWERED_SHOWN = 50


@never_cache
@login_required
def players(request: HttpRequest, league_id: UUID) -> HttpResponse:
    league = admin_league(request, league_id)
    if request.method == "POST":
        with refusals_flashed(request):
            messages.success(request, _handle_button(request, league))
        return redirect("league_players", league.pk)
    roll = directory_of(league)
    merges = league.merges.exclude(keep__is_erased=True, other__is_erased=True).select_related(
        "keep__venue", "other__venue"
    )
    context = {
        "league": league,
        "roll": roll,
        "suggestions": likely_duplicates(league, roll),
        "merges": merges.order_by("-at"),
    }
    return render(request, "people/players.html", context)


def _handle_button(request: HttpRequest, league: League) -> str:
    """Do what the posted button asks, and return the message that confirms it."""
    user = user_of(request)
    if "undo" in request.POST:
        for made in league.merges.filter(pk=posted_id(request, "undo")):
            undo_merge(made, by=user)
        return _("They are two players again.")
    names = ("other", "keep") if "swap" in request.POST else ("keep", "other")
    keep, other = (
        get_object_or_404(players_in(league), pk=posted_id(request, name)) for name in names
    )
    if "apart" in request.POST:
        keep_apart(league, keep, other, by=user)
        return _("They will not be suggested again.")
    merge(league, keep, other, by=user)
    return _("Merged as %(name)s. The standings will follow in a moment.") % {"name": keep.name}


@never_cache
@login_required
def claims(request: HttpRequest, slug: str) -> HttpResponse:
    venue = staff_venue(request, slug, Role.MANAGER)
    if request.method == "POST":
        with refusals_flashed(request):
            claim = venue.claims.filter(pk=posted_id(request, "claim")).first()
            chosen = (
                venue.players.filter(pk=posted_id(request, "player")).first()
                if "player" in request.POST
                else None
            )
            if claim and claim.player and not chosen and "take_back" not in request.POST:
                messages.info(
                    request, _("That claim has been approved. You can take it back below.")
                )
            elif claim:
                answer_claim(claim, chosen)
                messages.success(request, _("Approved.") if chosen else _("Refused."))
        return redirect("venue_claims", slug)
    everyone = venue.claims.select_related("user", "player", "venue").order_by("-at")
    context = {
        "venue": venue,
        "waiting": [
            (each, candidates(each))
            for each in everyone.filter(status=Claim.Status.WAITING)[:MOST_ANSWERED_SHOWN]
        ],
        "approved": everyone.filter(status=Claim.Status.APPROVED)[:MOST_ANSWERED_SHOWN],
    }
    return render(request, "people/claims.html", context)
