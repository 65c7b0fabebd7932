"""Watch a process's jobs, so that a server that hangs delays only the jobs that call it."""

import logging
import time
from collections import Counter
from contextlib import closing
from threading import Lock, Thread, current_thread

from django.db import DatabaseError, InterfaceError, OperationalError, connection
from django.db.models import Q

from core.outbox import runner
from core.outbox.heartbeats import WORKER, note_alive
from core.outbox.jobs import KINDS
from core.outbox.models import Job
from core.outbox.turns import is_quick

EVERY_SECONDS = 1
MOST_AT_ONCE = 4  # Each of these threads has a database connection.
MOST_SLOW_OF_A_KIND = 2
log = logging.getLogger(__name__)
_running: dict[Thread, tuple[Job, float]] = {}  # Each thread's job, and when it began.
_is_watching = Lock()


class Watchdog:
    """While a job drags on, the watchdog renews its lease and has the other jobs run beside it."""

    def start_watching(self, job: Job) -> None:
        note_alive(WORKER)
        _running[current_thread()] = job, time.perf_counter()
        if _is_watching.acquire(blocking=False):
            Thread(target=_watch, name="watchdog", daemon=True).start()

    def stop(self) -> None:
        _running.pop(current_thread(), None)

    def conditions(self) -> list[Q]:
        """Note that this thread is between jobs, and return the conditions for its next one."""
        self.stop()
        return _unlike_the_slow_jobs()


def _unlike_the_slow_jobs() -> list[Q]:
    """Return the conditions that keep more threads from getting stuck in the same way."""
    slow = [each for each in _slow_jobs() if not is_quick(each.name)]
    kinds = Counter(each.name for each in slow)
    return [
        *(~Q(venue_id=each.venue_id, name=each.name) for each in slow),
        *(~Q(name=name) for name, count in kinds.items() if count >= MOST_SLOW_OF_A_KIND),
    ]


def _slow_jobs() -> list[Job]:
    begun_by = time.perf_counter() - EVERY_SECONDS
    return [job for job, began in list(_running.values()) if began <= begun_by]


def _watch() -> None:
    while True:
        time.sleep(EVERY_SECONDS)
        try:
            if _slow_jobs():
                _cover_for_the_slow()
            else:
                connection.close()
        except (DatabaseError, InterfaceError) as error:
            log.warning("Cannot watch a slow job: %s", error)
            connection.close()


def _cover_for_the_slow() -> None:
    note_alive(WORKER)
    _renew_leases()
    runner.run_due(_renew_leases, name__in=list(filter(is_quick, KINDS)))
    is_short_handed = len(_running) <= len(_slow_jobs()) < MOST_AT_ONCE
    if is_short_handed and (job := runner.claim(*_unlike_the_slow_jobs())):
        Thread(target=_help, args=[job], name="watchdog's helper", daemon=True).start()


def _renew_leases(_next: Job | None = None) -> None:
    for job in _slow_jobs():
        runner.renew_lease(job)


def run_watched(first: Job | None = None) -> None:
    """Run a job that is already claimed, if any, and then all that are due, under a watchdog."""
    watchdog = Watchdog()
    try:
        if first:
            watchdog.start_watching(first)
            runner.run(first)
        runner.run_due(watchdog.start_watching, conditions=watchdog.conditions)
    except (OperationalError, InterfaceError) as error:
        log.warning("Jobs wait for the database: %s", str(error).partition("\n")[0])
    finally:
        watchdog.stop()


def _help(first: Job) -> None:
    with closing(connection):
        run_watched(first)
