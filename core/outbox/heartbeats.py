"""Record heartbeats, so that the operator can see that the worker and beat are running."""

import logging
import time
from datetime import datetime, timedelta
from typing import Any

from celery.beat import Scheduler
from django.db import DatabaseError, close_old_connections
from django.utils import timezone

from core.outbox.models import Heartbeat

WORKER, BEAT = "worker", "beat"
EVERY_SECONDS = 10
TOO_QUIET = timedelta(seconds=60)
log = logging.getLogger(__name__)
_next_write_at: dict[str, float] = {}


def note_alive(name: str) -> None:
    """Record that the named process is running, at most once in `EVERY_SECONDS`."""
    if time.monotonic() >= _next_write_at.get(name, 0):
        _next_write_at[name] = time.monotonic() + EVERY_SECONDS
        try:
            if not Heartbeat.objects.filter(name=name).update(at=timezone.now()):
                Heartbeat.objects.get_or_create(name=name, defaults={"at": timezone.now()})
        except DatabaseError as error:
            log.warning("Cannot note that the %s is alive: %s", name, error)


def last_seen(name: str) -> datetime | None:
    return Heartbeat.objects.filter(name=name).values_list("at", flat=True).first()


def is_recent(seen: datetime | None) -> bool:
    return seen is not None and timezone.now() - seen < TOO_QUIET


class HeartbeatScheduler(Scheduler):
    """This scheduler records a heartbeat as it ticks.

    The schedule is fixed, so it needs no file.
    """

    def tick(self, *args: Any, **options: Any) -> Any:
        close_old_connections()
        note_alive(BEAT)
        return super().tick(*args, **options)
