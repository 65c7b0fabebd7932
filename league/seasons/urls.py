"""These routes lead to the public and admin pages of leagues and seasons."""

from django.urls import path

from league.seasons.views import league, public, running, season

LEAGUE = "manage/league/<uuid:league_id>/"

urlpatterns = [
    path("leagues/<uuid:league_id>/", public.league_page, name="league"),
    path("seasons/<uuid:season_id>/", public.season_page, name="season"),
    path("seasons/<uuid:season_id>/embed/", public.embed, name="season_embed"),
    path("seasons/<uuid:season_id>/<uuid:player_id>/", public.standing_page, name="standing"),
    path(LEAGUE, league.manage_league, name="manage_league"),
    path(f"{LEAGUE}nights/", league.nights, name="league_nights"),
    path(f"{LEAGUE}record/", league.record, name="league_record"),
    path(f"{LEAGUE}new-season/", season.new_season, name="new_league_season"),
    path("manage/v/<slug:slug>/new-season/", season.new_house_season, name="new_season"),
    path("manage/season/<uuid:season_id>/", running.run_season, name="run_season"),
    path("manage/season/<uuid:season_id>/edit/", season.edit_season, name="edit_season"),
]
