"""Define the Celery app, for `celery -A config worker` and `celery -A config beat`."""

import os
import sys

from celery import Celery, signals
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.urls import reverse

from config.server.memory import prepare_to_fork
from core import background_queue

_is_beat = "beat" in sys.argv and "worker" not in sys.argv and not settings.configured
if _is_beat:
    os.environ.setdefault("CELERY_SKIP_CHECKS", "1")  # They would load every page's code.
_module = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
if _is_beat and _module == "config.settings":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.beat_settings"

try:
    _check = settings.SECRET_KEY
except ImproperlyConfigured as error:
    sys.exit(f"headtable: {error}")

app = Celery("headtable")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf["CELERY_DB_REUSE_MAX"] = 10_000  # Otherwise each task opens a new connection.
app.set_default()


@signals.setup_logging.connect
def keep_our_logs(**_: object) -> None:
    """Keep logging as the settings have it.

    Celery leaves it alone if this signal has a listener.
    """


@signals.worker_before_create_process.connect
def share_memory(**_: object) -> None:
    reverse("home")
    prepare_to_fork()


@signals.task_prerun.connect
def start_background_queues(**_: object) -> None:
    """Start the background queues, through which jobs send live messages and queue more jobs.

    Their threads must start after the pool's fork.
    """
    background_queue.start_all_queues()
