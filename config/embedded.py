"""A Celery worker and beat in threads of the serving process, for a site with no Redis."""

from threading import Thread

from celery.beat import Service

from config.celery import app

JOBS_AT_ONCE = 2  # So that a slow mail server does not hold up the prizes.


def start_worker_and_beat() -> None:
    """The threads end with the process. A job that is cut short runs again when its lease ends."""
    worker = app.WorkController(
        hostname="embedded",
        pool="threads",
        concurrency=JOBS_AT_ONCE,
        # On memory:// the worker acknowledges only every 2 s, so a prefetch limit would stall it.
        prefetch_multiplier=0,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    Thread(target=worker.start, name="celery-worker", daemon=True).start()
    Thread(target=Service(app).start, name="celery-beat", daemon=True).start()
