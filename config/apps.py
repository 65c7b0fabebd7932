from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from operations.backup.before_migrating import copy_database

        # The signal is sent once for each app that has models.
        pre_migrate.connect(copy_database, sender=apps.get_app_config("accounts"))
