"""Routes the lobby's pages, for the host and for those who join."""

from django.urls import path

from games.lobby.views import host, joining, people, seats

LOBBY = "manage/e/<uuid:event_id>/lobby/"

urlpatterns = [
    path(LOBBY, host.lobby_page, name="lobby"),
    path(f"{LOBBY}step/", host.lobby_step, name="lobby_step"),
    path(f"{LOBBY}waiting/<uuid:arrival_id>/", people.arrival_page, name="lobby_arrival"),
    path(f"{LOBBY}people/<uuid:ticket_id>/", people.person_page, name="lobby_person"),
    path(
        "manage/e/<uuid:event_id>/night/players/<uuid:player_id>/nickname/",
        people.nickname_page,
        name="nickname",
    ),
    path("join/<slug:key>/", joining.join_page, name="lobby_join"),
    path("waiting/<slug:key>/", joining.wait_page, name="lobby_wait"),
    path("seats/<slug:key>/", seats.seats_page, name="seats"),
    path("seats/<slug:key>/<int:entrant_id>/", seats.seat_page, name="seat"),
]
