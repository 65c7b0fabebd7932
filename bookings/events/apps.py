"""Register the hook that keeps a venue's events right when its settings change."""

from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "bookings.events"

    def ready(self) -> None:
        from bookings.events.venue_changes import follow_settings
        from core.venues.settings_changes import register_settings_hook

        register_settings_hook(follow_settings)
