from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "bookings.clubs"

    def ready(self) -> None:
        from bookings.clubs.hosting import is_hostess_of
        from core.venues.access import lends_host_role

        lends_host_role(is_hostess_of)
