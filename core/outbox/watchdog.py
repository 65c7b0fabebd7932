"""Run a thread beside a busy worker, so that a slow mail server delays no bell and no prize."""

import logging
from threading import Event, Thread

from django.db import DatabaseError, connection

from core.outbox import runner
from core.outbox.heartbeats import WORKER, note_alive
from core.outbox.jobs import KINDS
from core.outbox.models import Job

EVERY_SECONDS = 1
log = logging.getLogger(__name__)


class Watchdog:
    """While one job drags on, the watchdog renews that job's lease and runs the urgent ones."""

    def __init__(self) -> None:
        self._job: Job | None = None
        self._done = Event()

    def start_watching(self, job: Job) -> None:
        note_alive(WORKER)
        if self._job is None:
            Thread(target=self._watch, name="watchdog", daemon=True).start()
        self._job = job

    def stop(self) -> None:
        self._done.set()

    def _watch(self) -> None:
        seen = None
        while not self._done.wait(EVERY_SECONDS):
            if (job := self._job) is not None and job is seen:
                self._cover_for_worker(job)
            seen = job
        connection.close()

    def _cover_for_worker(self, job: Job) -> None:
        quick = [name for name, kind in KINDS.items() if kind.urgent and not kind.calls_out]
        try:
            note_alive(WORKER)
            runner.renew_lease(job)
            runner.run_due(lambda _urgent: runner.renew_lease(job), name__in=quick)
        except DatabaseError as error:
            log.warning("Cannot watch a slow job: %s", error)
            connection.close()
