"""Configures the app, and registers its hooks with lower packages."""

from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "games.lobby"

    def ready(self) -> None:
        from games.lobby.lookups import path_for_code, waiting_at
        from games.nights.hosting.latecomers import register_waiting_check
        from games.nights.views.codes import register_code_finder

        register_code_finder(path_for_code)
        register_waiting_check(lambda night: waiting_at(night.pk).exists())
