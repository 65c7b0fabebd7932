from django.apps import AppConfig


class SeasonsConfig(AppConfig):
    name = "league.seasons"

    def ready(self) -> None:
        from bookings.events.copying import carries_over
        from games.nights.finding import lets_correct
        from league.seasons.counting import admin_may_correct
        from league.seasons.planning import follow_a_copy

        carries_over(follow_a_copy)
        lets_correct(admin_may_correct)
