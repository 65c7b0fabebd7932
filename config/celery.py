"""The Celery app: `celery -A config worker` and `celery -A config beat`."""

import os
import sys

from celery import Celery, signals
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from core import courier

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

try:
    _check = settings.SECRET_KEY
except ImproperlyConfigured as error:
    sys.exit(f"headtable: {error}")

app = Celery("headtable")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()


@signals.setup_logging.connect
def keep_our_logs(**_: object) -> None:
    """With a listener here, Celery leaves logging as the settings have it."""


@signals.task_prerun.connect
def start_couriers(**_: object) -> None:
    """Jobs send live messages and queue more jobs. Threads must start after the pool's fork."""
    courier.start_all()
