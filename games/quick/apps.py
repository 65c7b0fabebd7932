"""Configures the app, and registers its hooks with lower packages."""

from django.apps import AppConfig


class QuickConfig(AppConfig):
    name = "games.quick"

    def ready(self) -> None:
        from core.accounts.tokens import register_token_reader
        from games.lobby.opening import register_arrival_check
        from games.quick.access import read_token
        from games.quick.limits import check_room_for_one_more

        register_token_reader(read_token)
        register_arrival_check(check_room_for_one_more)
