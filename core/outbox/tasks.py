from functools import partial

from celery import shared_task
from django.db import close_old_connections

from core.outbox import running
from core.outbox.heartbeats import WORKER, note_alive
from core.outbox.jobs import RUN_DUE


@shared_task(name=RUN_DUE)
def run_due() -> None:
    """Both the nudge after a commit and beat's sweep."""
    close_old_connections()  # The database may have been restarted.
    running.run_due(partial(note_alive, WORKER))
