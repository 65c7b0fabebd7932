"""Routes the pages of a night, for the host, the players and the big screen."""

from django.urls import path

from games.nights.views import (
    codes,
    console,
    corrections,
    event_form,
    pad,
    players,
    playing_host,
    practice,
    room_scores,
    screen,
    sound_check,
    start,
    table_codes,
)

NIGHT = "manage/e/<uuid:event_id>/night/"
ROUND = "manage/round/<uuid:round_id>/"

urlpatterns = [
    path("manage/v/<slug:slug>/new-night/", event_form.new_event, name="new_event"),
    path("manage/e/<uuid:event_id>/edit/", event_form.edit_event, name="edit_event"),
    path(NIGHT, console.console, name="console"),
    path(f"{NIGHT}start/", start.start, name="start_night"),
    path(f"{NIGHT}seating-choices/", start.start_choices, name="start_choices"),
    path(f"{NIGHT}drawn-cards/", start.drawn_cards, name="drawn_cards"),
    path(f"{NIGHT}players/", players.players, name="players"),
    path(f"{NIGHT}players/walk-in/", players.late_walk_in, name="late_walk_in"),
    path(f"{NIGHT}scores/", room_scores.room_scores, name="room_scores"),
    path(f"{NIGHT}codes/", table_codes.table_codes, name="table_codes"),
    path(f"{NIGHT}my-seat/", playing_host.host_seat, name="host_seat"),
    path(f"{NIGHT}my-step/", playing_host.host_step, name="host_step"),
    path(f"{NIGHT}record/", corrections.night_record, name="night_record"),
    path(f"{NIGHT}file/", console.download, name="night_file"),
    path(ROUND, corrections.round_page, name="round"),
    path(f"{ROUND}step/", console.step, name="night_step"),
    path(f"{ROUND}players/", players.players_step, name="players_step"),
    path(f"{ROUND}table/<int:number>/", corrections.table_page, name="table_desk"),
    path(f"{ROUND}table/<int:number>/step/", corrections.table_step, name="table_step"),
    path("join/", codes.join, name="join"),
    path("tv/", codes.tv, name="tv"),
    path("manage/e/<uuid:event_id>/screen/", screen.set_up_screen, name="set_up_screen"),
    path("manage/e/<uuid:event_id>/test-bell/", sound_check.test_bell, name="test_bell"),
    path("t/<slug:key>/", pad.table_pad, name="table"),
    path("t/<slug:key>/prizes/", pad.table_prizes, name="table_prizes"),
    path("ticket/<slug:key>/score/", pad.own_pad, name="own_pad"),
    path("ticket/<slug:key>/practice/", practice.practice, name="practice"),
    path(
        "ticket/<slug:key>/practice/entries/",
        practice.PracticeEntries.as_view(),
        name="practice_entries",
    ),
    path("screen/<slug:key>/", screen.screen, name="screen"),
]
