"""These pages merge a league's players, and answer claims at a venue."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from core.accounts.models import user_of
from core.players.names import has_the_words
from core.refusal import Refused
from core.ui.forms import posted_id, refusals_flashed
from core.ui.paging import searched_for
from core.venues.access import staff_venue
from core.venues.locks import lock_venue
from core.venues.models import Role, Venue
from games.nights.models import Card
from league.leagues.access import admin_league
from league.leagues.models import League
from league.people.claiming import (
    answer_claim,
    bears_the_name,
    candidates,
    claimable,
    players_given_by,
)
from league.people.directory import Person, directory_of, players_in
from league.people.duplicates import likely_duplicates
from league.people.merging import keep_apart, merge, undo_merge
from league.people.models import Claim

MOST_ANSWERED_SHOWN = 50
MOST_OFFERED = 300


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
        **_choices_to_merge(roll, searched_for(request)),
        "suggestions": likely_duplicates(league, roll),
        "merges": merges.order_by("-at"),
    }
    return render(request, "people/players.html", context)


def _choices_to_merge(roll: list[Person], typed: str) -> dict[str, object]:
    """Return who is offered for merging. In a large league, that is whoever she searches for."""
    if len(roll) <= MOST_OFFERED and not typed:
        return {"choices": roll}
    names = [each for each in typed.split(",") if each.strip()]
    found = [e for e in roll if any(has_the_words(e.player.name, name) for name in names)]
    return {"choices": found[:MOST_OFFERED], "typed": typed, "must_search": True}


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
            _answer(request, venue)
        return redirect("venue_claims", slug)
    everyone = venue.claims.filter(part_of=None).select_related("user", "player", "venue")
    everyone = everyone.annotate(more=Count("parts")).order_by("-at")
    context = {
        "venue": venue,
        "waiting": [
            (each, [(player, bears_the_name(each, player)) for player in candidates(each)])
            for each in everyone.filter(status=Claim.Status.WAITING)[:MOST_ANSWERED_SHOWN]
        ],
        "approved": everyone.filter(status=Claim.Status.APPROVED)[:MOST_ANSWERED_SHOWN],
    }
    return render(request, "people/claims.html", context)


@transaction.atomic
def _answer(request: HttpRequest, venue: Venue) -> None:
    """Approve, refuse or take back the posted claim, unless it has changed since she saw it."""
    lock_venue(venue.pk)
    if not (claim := venue.claims.filter(pk=posted_id(request, "claim")).first()):
        raise Refused("no_claim", _("She has withdrawn that claim."))
    posted, user = request.POST, user_of(request)
    if "take_back" in posted:
        answer_claim(claim, None, by=user)
        messages.success(request, _("Those nights are no longer hers."))
    elif claim.player:
        messages.info(request, _("That claim has been approved. You can take it back below."))
    elif claim.status == Claim.Status.REFUSED:
        messages.info(request, _("That claim has been refused. She can ask again."))
    elif "refuse" in posted or not posted.keys() & {"player", "approve"}:
        answer_claim(claim, None, by=user)
        messages.success(request, _("Refused."))
    else:
        unclaimed = claimable(venue).order_by("created_at")
        ticked = [each for each in unclaimed if str(each.pk) in posted.getlist("player")]
        if not ticked or len(ticked) < len(set(posted.getlist("player"))):
            raise Refused("no_player", _("Check each one that is her, from the list as it is now."))
        also = ticked[1:] if "approve" in posted else None
        given = players_given_by(answer_claim(claim, ticked[0], also, by=user))
        done = ngettext(
            "Approved. She has %(count)s more night.",
            "Approved. She has %(count)s more nights.",
            count := Card.objects.filter(entrant__player__in=given).count(),
        )
        messages.success(request, done % {"count": count})
