"""Configures the app, and registers its hooks with lower packages."""

from django.apps import AppConfig


class NightsConfig(AppConfig):
    name = "games.nights"

    def ready(self) -> None:
        from bookings.clubs.supplies import register_prop_names
        from bookings.events.copying import register_copy_hook
        from bookings.events.stakes import register_stake_reader
        from core.live.hub import hub
        from games.nights.hosting import result_actions  # noqa: F401 (It declares actions.)
        from games.nights.hosting.rule_changes import copy_rules
        from games.nights.house import House
        from games.nights.house.props import prop_names_at
        from games.nights.live.source import NightStreams

        register_copy_hook(copy_rules)
        register_prop_names(prop_names_at)
        register_stake_reader(lambda events: [each.prizes.stake for each in House.of_each(events)])
        hub.source = NightStreams()
