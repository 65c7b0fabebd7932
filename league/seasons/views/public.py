"""These pages show a league and its seasons to whoever may read them."""

from uuid import UUID

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.clickjacking import xframe_options_exempt

from core.players.names import has_the_words
from core.ui.paging import page_of, searched_for
from league.leagues.access import is_admin
from league.leagues.models import League
from league.seasons.display import lines_for, race_chart, standings_for
from league.seasons.front_page import (
    coming_nights,
    current_season,
    latest_winners,
    venue_against_venue,
)
from league.seasons.honors import hall_of_fame, prize_contenders, prizes_of
from league.seasons.models import Standing
from league.seasons.readers import own_rows, readable_league_or_404, readable_season_or_404

LEADERS_SHOWN = 10
ROWS_ON_A_PAGE = 100


def season_page(request: HttpRequest, season_id: UUID) -> HttpResponse:
    return render(request, "seasons/season.html", _table_context(request, season_id, public=False))


@csp_replace({"frame-ancestors": ["*"]})  # type: ignore[arg-type]
@xframe_options_exempt
def embed(request: HttpRequest, season_id: UUID) -> HttpResponse:
    """Show the table for another site to frame.

    Any site may, since it has no button and shows no full name.
    """
    return render(
        request,
        "seasons/embed.html",
        {**_table_context(request, season_id, public=True), "framed": True},
    )


def standing_page(request: HttpRequest, season_id: UUID, player_id: UUID) -> HttpResponse:
    """Show the nights behind one player's row."""
    season = readable_season_or_404(request, season_id)
    row = standings_for(request, season, numbered=True).defer(None).filter(player=player_id).first()
    if row is None:  # She may have been merged since this link was shared.
        return redirect(
            Standing.objects.filter(season=season, others__player=player_id).first() or season
        )
    lines = lines_for(request, season, row)
    context = {
        "row": row,
        "lines": lines[::-1],
        "several_venues": len({each.venue for each in lines}) > 1 or not season.league.is_house,
    }
    return render(
        request,
        "seasons/standing.html",
        {**context, **_league_context(season.league), "season": season},
    )


def league_page(request: HttpRequest, league_id: UUID) -> HttpResponse:
    league = readable_league_or_404(request, league_id)
    season = current_season(league)
    context: dict[str, object] = {
        "hall": hall_of_fame(league),
        "seasons": [each for each in league.seasons.filter(closed_at=None) if each != season],
        "venues": league.venues().filter(is_private=False).order_by("name"),
    }
    if season:
        context |= {
            "season": season,
            "standings": standings_for(request, season, numbered=True)[:LEADERS_SHOWN],
            "own_rows": own_rows(request, season),
            "contest": venue_against_venue(season),
        }
    context |= {"coming": coming_nights(league), "latest": latest_winners(league)}
    return render(request, "seasons/league.html", {**context, **_league_context(league)})


def _league_context(league: League) -> dict[str, object]:
    """Return the context that brands the page.

    A league of several venues uses no venue's colors.
    """
    return {"league": league, "venue": league.venue if league.is_house else None}


def _table_context(request: HttpRequest, season_id: UUID, *, public: bool) -> dict[str, object]:
    season = readable_season_or_404(request, season_id)
    table = standings_for(request, season, public=public, numbered=True)
    typed = searched_for(request)
    hers = set() if public else own_rows(request, season)
    names = list(table.values_list("pk", "name"))  # type: ignore[misc]
    page = page_of(
        request, [pk for pk, name in names if has_the_words(name, typed)], ROWS_ON_A_PAGE
    )
    rows = list(table.filter(pk__in=[*page, *([] if typed else hers)]))
    return {
        **_league_context(season.league),
        "season": season,
        "standings": rows,
        "page": page,
        "typed": typed,
        "is_long": len(names) > ROWS_ON_A_PAGE,
        "own_rows": hers,
        "has_moved": any(each.previous_rank for each in rows),
        "chart": race_chart(season, [name for _pk, name in names]),
        "prizes": prizes_of(season, list(prize_contenders(season, table))),
        "is_admin": is_admin(request, season.league),
    }
