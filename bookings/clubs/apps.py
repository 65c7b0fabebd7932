"""Register the check that lets a hostess run her own night."""

from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "bookings.clubs"

    def ready(self) -> None:
        from bookings.clubs.hostesses import is_hostess_of
        from core.venues.access import register_host_check

        register_host_check(is_hostess_of)
