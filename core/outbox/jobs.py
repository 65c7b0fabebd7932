"""Declare jobs, and queue them."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TypeVar
from uuid import UUID

from celery import current_app
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.functional import Promise

from core.background_queue import BackgroundQueue
from core.compiled import compiled, insert
from core.outbox.models import Job

Handler = TypeVar("Handler", bound=Callable[..., None])
RUN_DUE = "outbox.run_due"
SECONDS_BETWEEN_WAKE_UPS = 0.2


@dataclass(frozen=True, slots=True)
class Kind:
    """A kind of job holds what `@job` declared about it."""

    run: Callable[..., None]
    label: str | Promise
    on: str | None
    urgent: bool
    calls_out: bool = False
    waits: Sequence[timedelta] = ()


KINDS: dict[str, Kind] = {}
# A wake-up runs everything that is due, so one waiting to be sent is as good as many.
wake_up_queue = BackgroundQueue("wake-ups to Celery", capacity=1)


def job(
    name: str,
    label: str | Promise,
    *,
    on: str | None = None,
    urgent: bool = False,
    calls_out: bool = False,
    waits: Sequence[timedelta] = (),
) -> Callable[[Handler], Handler]:
    """Declare a job in an app's `tasks.py`. It may run twice, so it must be harmless to repeat.

    `name` is stored, and must never change. `label` is what staff read when it keeps failing.
    `on` is news that queues it. An `urgent` job, which someone is waiting for, goes first.
    Mark one that `calls_out` to another server, so that the other urgent ones never wait for it.
    `waits` are the times between its tries, if the usual day of them does not suit it.
    """

    def declare(run: Handler) -> Handler:
        KINDS[name] = Kind(run, label, on, urgent, calls_out, waits)
        return run

    return declare


def enqueue(
    name: str, *, venue_id: UUID | None = None, at: datetime | None = None, **arguments: str
) -> None:
    """Queue a job to run as soon as the transaction commits.

    With `at`, it runs in the first sweep from that time on.
    """
    urgent, due_at = KINDS[name].urgent, at or timezone.now()
    insert(Job(name=name, venue_id=venue_id, urgent=urgent, due_at=due_at, arguments=arguments))
    transaction.on_commit(wake_worker)


def enqueue_each(name: str, venue_id: UUID, each: Iterable[dict[str, str]]) -> None:
    """Queue one job for each set of arguments, so that one bad address holds up nobody else."""
    Job.objects.bulk_create(Job(name=name, venue_id=venue_id, arguments=one) for one in each)
    transaction.on_commit(wake_worker)


def enqueue_once(name: str, venue_id: UUID, at: datetime, **arguments: str) -> None:
    """Queue a job, unless the same job is waiting already. One that is running does not count."""
    if (arguments,) not in _waiting(name, venue_id):
        enqueue(name, venue_id=venue_id, at=at, **arguments)


@compiled
def _waiting(name: str, venue_id: UUID) -> QuerySet[Job, tuple[object]]:
    return Job.objects.filter(name=name, venue_id=venue_id, attempts=0).values_list("arguments")


def enqueue_listeners(news: str, *, venue_id: UUID, **arguments: str) -> None:
    """Queue each job that is declared `on` this news. This is how higher packages hear of it."""
    for name, kind in KINDS.items():
        if kind.on == news:
            enqueue(name, venue_id=venue_id, at=None, **arguments)


def wake_worker() -> None:
    """Ask Celery to run the jobs that are due, without waiting for it."""
    wake_up_queue.send(_wake_and_rest)


def _wake_and_rest() -> None:
    current_app.send_task(RUN_DUE, ignore_result=True)
    time.sleep(SECONDS_BETWEEN_WAKE_UPS)
