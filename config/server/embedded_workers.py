"""Celery workers and beat in threads of the serving process, for a site with no Redis."""

from threading import Thread

from celery.beat import Service

from config.celery import app
from core.outbox.heartbeats import HeartbeatScheduler

WORKERS = 2  # So that a slow mail server does not hold up the prizes.


def start_worker_and_beat() -> None:
    """The threads end with the process. A job that is cut short runs again when its lease ends.

    Celery's thread pool is not used: it crashes if it is handed a job while Python is exiting.
    """
    for number in range(WORKERS):
        Thread(target=_work, args=[number], name=f"celery-worker-{number}", daemon=True).start()
    Thread(
        target=Service(app, scheduler_cls=HeartbeatScheduler).start, name="celery-beat", daemon=True
    ).start()


def _work(number: int) -> None:
    app.WorkController(
        hostname=f"embedded-{number}",
        pool="solo",
        concurrency=1,
        prefetch_multiplier=1,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    ).start()
