"""Routes the API for nights, rounds, players and tables."""

from django.urls import path

from games.nights.api import corrections, hosting, nights, players, tables

NIGHT = "events/<uuid:event_id>/night/"
AT_A_TABLE = f"{NIGHT}rounds/<int:round>/tables/<int:number>/"
urlpatterns = [
    path("tables/<slug:key>/entries/", tables.Entries.as_view(), name="entries"),
    path("tables/<slug:key>/next/", tables.GoOn.as_view(), name="table_next"),
    path("tables/<slug:key>/take-back/", tables.GoBack.as_view(), name="table_take_back"),
    path("tables/<slug:key>/", tables.OneTable.as_view()),
    path("events/<uuid:event_id>/rules/", nights.Rules.as_view()),
    path(NIGHT, nights.OneNight.as_view()),
    path(f"{NIGHT}next/", nights.NextRound.as_view()),
    path(f"{NIGHT}finish/", nights.Finish.as_view()),
    path(f"{NIGHT}file/", nights.File.as_view()),
    path(f"{NIGHT}start-round/", hosting.StartRound.as_view()),
    path(f"{NIGHT}bell/", hosting.RingBell.as_view()),
    path(f"{NIGHT}bell/take-back/", hosting.TakeBackBell.as_view()),
    path(f"{NIGHT}take-back/", hosting.TakeBackRound.as_view()),
    path(f"{NIGHT}sets/", hosting.Sets.as_view()),
    path(f"{NIGHT}clock/", hosting.Clock.as_view()),
    path(f"{NIGHT}break/", hosting.Break.as_view()),
    path(f"{NIGHT}players/", players.Players.as_view()),
    path(f"{NIGHT}players/<uuid:player_id>/", players.OnePlayer.as_view()),
    path(f"{NIGHT}seats/", players.Seats.as_view()),
    path(f"{NIGHT}odd-numbers/", players.Odd.as_view()),
    path(f"{NIGHT}record/", corrections.Record.as_view()),
    path(f"{NIGHT}prop/", corrections.Prop.as_view()),
    path(f"{NIGHT}late/", corrections.Late.as_view()),
    path(f"{AT_A_TABLE}entries/", corrections.TableEntries.as_view()),
    path(f"{AT_A_TABLE}entries/<uuid:entry_id>/", corrections.OneEntry.as_view()),
]
