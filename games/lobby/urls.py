"""Routes the lobby's pages, for the host and for those who join."""

from django.urls import path

from games.lobby.views import host

urlpatterns = [
    path("manage/e/<uuid:event_id>/lobby/", host.lobby_page, name="lobby"),
]
