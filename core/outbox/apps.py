"""Load every app's `tasks.py` at startup, so that all jobs are declared."""

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class OutboxConfig(AppConfig):
    name = "core.outbox"

    def ready(self) -> None:
        autodiscover_modules("tasks")
