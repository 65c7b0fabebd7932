"""Register the hook that copies a cause along with its event."""

from django.apps import AppConfig


class CausesConfig(AppConfig):
    name = "bookings.causes"

    def ready(self) -> None:
        from bookings.causes.editing import copy_cause
        from bookings.events.copying import register_copy_hook

        register_copy_hook(copy_cause)
