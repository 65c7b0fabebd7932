"""Routes the pages of quick games."""

from django.urls import path

from games.quick.views import game, keep, results, start

GAME = "play/e/<uuid:event_id>/"

urlpatterns = [
    path("play/", start.play, name="play"),
    path("play/host/<slug:key>/", start.open_link, name="quick_link"),
    path(GAME, game.game_page, name="quick_game"),
    path(f"{GAME}names/", game.names, name="quick_names"),
    path(f"{GAME}again/", game.play_again, name="play_again"),
    path(f"{GAME}delete/", game.delete, name="delete_quick_game"),
    path(f"{GAME}keep/", keep.keep, name="keep_group"),
    path("results/<slug:key>/", results.shared_results, name="shared_results"),
    path("manage/v/<slug:slug>/play/", start.play_at_venue, name="play_at_venue"),
]
