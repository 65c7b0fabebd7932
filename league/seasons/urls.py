from django.urls import path

from league.seasons import views

urlpatterns = [
    path("seasons/<uuid:season_id>/", views.season_page, name="season"),
    path("manage/v/<slug:slug>/new-season/", views.new_season, name="new_season"),
    path("manage/season/<uuid:season_id>/", views.edit_season, name="edit_season"),
]
