from django.urls import path

from games.nights.views import console, pad, planning

NIGHT = "manage/e/<uuid:event_id>/night/"

urlpatterns = [
    path("manage/v/<slug:slug>/new-night/", planning.new_event, name="new_event"),
    path("manage/e/<uuid:event_id>/edit/", planning.edit_event, name="edit_event"),
    path(NIGHT, console.console, name="console"),
    path(f"{NIGHT}start/", console.start, name="start_night"),
    path(f"{NIGHT}step/", console.step, name="night_step"),
    path(f"{NIGHT}table-cards/", console.table_cards, name="table_cards"),
    path(f"{NIGHT}file/", console.download, name="night_file"),
    path("t/<slug:key>/", pad.table_pad, name="table"),
    path("ticket/<slug:key>/score/", pad.own_pad, name="own_pad"),
    path("screen/<slug:key>/", pad.screen, name="screen"),
]
