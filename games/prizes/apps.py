"""Configures the app, and registers its hook with `nights`."""

from django.apps import AppConfig


class PrizesConfig(AppConfig):
    name = "games.prizes"

    def ready(self) -> None:
        from games.nights.hosting.effects import register_results_reader
        from games.prizes.notices import prizes_in_words

        register_results_reader(prizes_in_words)
