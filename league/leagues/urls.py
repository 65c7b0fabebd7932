"""These routes lead to a venue's leagues and a league's settings."""

from django.urls import path

from league.leagues import views

urlpatterns = [
    path("manage/v/<slug:slug>/league/", views.house_league, name="house_league"),
    path("manage/v/<slug:slug>/leagues/", views.venue_leagues, name="venue_leagues"),
    path("manage/league/<uuid:league_id>/settings/", views.settings, name="league_settings"),
]
