import logging

from celery import shared_task
from django.db import InterfaceError, OperationalError, close_old_connections

from core.outbox import running
from core.outbox.heartbeats import WORKER, note_alive
from core.outbox.jobs import RUN_DUE
from core.outbox.minding import Minder

log = logging.getLogger(__name__)


@shared_task(name=RUN_DUE)
def run_due() -> None:
    """Both the nudge after a commit and beat's sweep."""
    close_old_connections()  # The database may have been restarted.
    note_alive(WORKER)
    minder = Minder()
    try:
        running.run_due(minder.mind)
    except (OperationalError, InterfaceError) as error:
        log.warning("Jobs wait for the database: %s", str(error).partition("\n")[0])
    finally:
        minder.stop()
