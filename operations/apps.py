"""Keep the operator's translations in use across an upgrade."""

from pathlib import Path

from django.apps import AppConfig, apps
from django.conf import settings
from django.db.models.signals import post_migrate


class OperationsConfig(AppConfig):
    name = "operations"

    def ready(self) -> None:
        # The signal comes once for each app that has models, so any one of those will do.
        post_migrate.connect(_carry_translations_over, apps.get_app_config("sample"))


def _carry_translations_over(**_: object) -> None:
    if any(Path(settings.LOCALE_PATHS[0]).glob("*/LC_MESSAGES/django.mo")):
        from operations.translation.catalog import carry_over_all

        carry_over_all()
