"""Register the seasons' hooks with lower packages at startup."""

from django.apps import AppConfig


class SeasonsConfig(AppConfig):
    name = "league.seasons"

    def ready(self) -> None:
        from bookings.events.change_hooks import register_date_hook
        from bookings.events.copying import register_copy_hook
        from games.nights.access import register_correction_check
        from league.seasons.counted_nights import admin_may_correct
        from league.seasons.planning import copy_season_membership, follow_new_date

        register_copy_hook(copy_season_membership)
        register_date_hook(follow_new_date)
        register_correction_check(admin_may_correct)
