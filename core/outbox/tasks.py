"""This is the one Celery task, which runs the outbox's jobs."""

from celery import shared_task
from django.db import close_old_connections

from core.outbox.heartbeats import WORKER, note_alive
from core.outbox.jobs import RUN_DUE
from core.outbox.watchdog import run_watched


@shared_task(name=RUN_DUE)
def run_due() -> None:
    """Run every job that is due. Both the wake-up after a commit and beat's sweep call this."""
    close_old_connections()  # The database may have been restarted.
    note_alive(WORKER)
    run_watched()
