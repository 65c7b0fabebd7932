"""This is the one Celery task, which runs the outbox's jobs."""

import logging

from celery import shared_task
from django.db import InterfaceError, OperationalError, close_old_connections

from core.outbox import runner
from core.outbox.heartbeats import WORKER, note_alive
from core.outbox.jobs import RUN_DUE
from core.outbox.watchdog import Watchdog

log = logging.getLogger(__name__)


@shared_task(name=RUN_DUE)
def run_due() -> None:
    """Run every job that is due. Both the wake-up after a commit and beat's sweep call this."""
    close_old_connections()  # The database may have been restarted.
    note_alive(WORKER)
    watchdog = Watchdog()
    try:
        runner.run_due(watchdog.start_watching, conditions=watchdog.conditions)
    except (OperationalError, InterfaceError) as error:
        log.warning("Jobs wait for the database: %s", str(error).partition("\n")[0])
    finally:
        watchdog.stop()
