from django.apps import AppConfig


class NightsConfig(AppConfig):
    name = "games.nights"

    def ready(self) -> None:
        from core.live.hub import hub
        from games.nights.streams import NightStreams

        hub.source = NightStreams()
