"""These routes lead to importing results."""

from django.urls import path

from league.imports import views

IMPORT = "manage/league/<uuid:league_id>/import/"

urlpatterns = [
    path(IMPORT, views.choose_sheet, name="import_results"),
    path(f"{IMPORT}<uuid:upload_id>/", views.preview, name="preview_results"),
]
