"""Register the part of a night's live channel that tells of its draws."""

from django.apps import AppConfig


class DrawsConfig(AppConfig):
    name = "games.draws"

    def ready(self) -> None:
        from games.draws import live
        from games.nights.live.added_parts import Part, register_live_part

        register_live_part(live.DRAWS, Part(live.versions, live.messages))
