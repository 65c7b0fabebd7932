"""These pages show a league to its admins."""

from datetime import date
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from league.leagues.access import admin_league
from league.seasons.change_log import record_of
from league.seasons.counted_nights import nights_counted_by
from league.seasons.models import Season

NIGHTS_TO_A_PAGE = 50


@never_cache
@login_required
def manage_league(request: HttpRequest, league_id: UUID) -> HttpResponse:
    league = admin_league(request, league_id)
    seasons = list(league.seasons.all())
    context = {
        "league": league,
        "seasons": seasons,
        "in_hand": _season_in_hand(seasons, league.venue.today()),
        "venues": league.venues().order_by("name"),
    }
    return render(request, "seasons/manage_league.html", context)


def _season_in_hand(seasons: list[Season], today: date) -> Season | None:
    """Return the season that a correction has flagged, or else the one that is under way."""
    flagged = [each for each in seasons if each.is_flagged]
    running = [each for each in seasons if not each.is_closed and today <= each.ends_on]
    return flagged[0] if flagged else min(running, key=lambda each: each.starts_on, default=None)


@never_cache
@login_required
def nights(request: HttpRequest, league_id: UUID) -> HttpResponse:
    """List the nights that the league counts, so that an admin can correct them."""
    league = admin_league(request, league_id)
    counted = (
        nights_counted_by(league)
        .select_related("event__venue")
        .annotate(players=Count("entrants__card"))
    )
    pages = Paginator(counted.order_by("-event__starts_at", "pk"), NIGHTS_TO_A_PAGE)
    return render(
        request,
        "seasons/nights.html",
        {"league": league, "page": pages.get_page(request.GET.get("page"))},
    )


@never_cache
@login_required
def record(request: HttpRequest, league_id: UUID) -> HttpResponse:
    """Show who changed what in the league."""
    league = admin_league(request, league_id)
    return render(request, "seasons/record.html", {"league": league, "items": record_of(league)})
