"""These routes lead to a league's players and a venue's claims."""

from django.urls import path

from league.people import views

urlpatterns = [
    path("manage/league/<uuid:league_id>/players/", views.players, name="league_players"),
    path("manage/v/<slug:slug>/claims/", views.claims, name="venue_claims"),
]
