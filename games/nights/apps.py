from django.apps import AppConfig


class NightsConfig(AppConfig):
    name = "games.nights"

    def ready(self) -> None:
        from bookings.clubs.box import names_props
        from bookings.events.copying import carries_over
        from core.live.hub import hub
        from games.nights.choosing import copy_rules
        from games.nights.house import House
        from games.nights.streams import NightStreams

        carries_over(copy_rules)
        names_props(lambda event: House.of(event).customs.prop)
        hub.source = NightStreams()
