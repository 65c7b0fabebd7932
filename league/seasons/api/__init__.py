"""These API routes lead to seasons and their standings."""

from django.urls import path

from league.seasons.api import administration, seasons, standings

LEAGUE, SEASON = "leagues/<uuid:league_id>/", "seasons/<uuid:season_id>/"

urlpatterns = [
    path("venues/<slug:slug>/seasons/", seasons.VenueSeasons.as_view()),
    path(f"{LEAGUE}seasons/", seasons.LeagueSeasons.as_view()),
    path(f"{LEAGUE}hall-of-fame/", standings.HallOfFame.as_view()),
    path(f"{LEAGUE}nights/", administration.Nights.as_view()),
    path(f"{LEAGUE}record/", administration.Record.as_view()),
    path(SEASON, seasons.OneSeason.as_view()),
    path(f"{SEASON}preview/", seasons.Preview.as_view()),
    path(f"{SEASON}standings/", standings.Standings.as_view()),
    path(f"{SEASON}standings/<uuid:player_id>/", standings.OneStanding.as_view()),
    path(f"{SEASON}race/", standings.Race.as_view()),
    path(f"{SEASON}prizes/", standings.Prizes.as_view()),
    path(f"{SEASON}adjustments/", administration.Adjustments.as_view()),
    path("adjustments/<uuid:adjustment_id>/", administration.OneAdjustment.as_view()),
    path(f"{SEASON}finals/", administration.Finals.as_view()),
    path(f"{SEASON}finals/<uuid:event_id>/", administration.OneFinals.as_view()),
    path(f"{SEASON}close/", administration.Close.as_view()),
    path(f"{SEASON}reopen/", administration.Reopen.as_view()),
    path(f"{SEASON}let-stand/", administration.LetStand.as_view()),
]
