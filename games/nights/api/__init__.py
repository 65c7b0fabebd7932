from django.urls import path

from games.nights.api import nights, tables

urlpatterns = [
    path("events/<uuid:event_id>/rules/", nights.Rules.as_view()),
    path("events/<uuid:event_id>/night/", nights.OneNight.as_view()),
    path("events/<uuid:event_id>/night/bell/", nights.RingBell.as_view()),
    path("events/<uuid:event_id>/night/next/", nights.NextRound.as_view()),
    path("events/<uuid:event_id>/night/finish/", nights.Finish.as_view()),
    path("events/<uuid:event_id>/night/file/", nights.File.as_view()),
    path("tables/<slug:key>/", tables.OneTable.as_view()),
    path("tables/<slug:key>/entries/", tables.Entries.as_view(), name="entries"),
]
