"""The Celery app: `celery -A config worker` and `celery -A config beat`."""

import os

from celery import Celery, signals

from core import courier

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("headtable")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()


@signals.task_prerun.connect
def start_couriers(**_: object) -> None:
    """Jobs send live messages and queue more jobs. Threads must start after the pool's fork."""
    courier.start_all()
