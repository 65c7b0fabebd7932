"""Configures the app, and registers its hooks with `nights`."""

from django.apps import AppConfig


class PrizesConfig(AppConfig):
    name = "games.prizes"

    def ready(self) -> None:
        from games.nights.hosting.effects import register_ending_step, register_results_reader
        from games.prizes.awarding import award_for_the_screen
        from games.prizes.notices import prizes_in_words

        register_ending_step(award_for_the_screen)
        register_results_reader(prizes_in_words)
