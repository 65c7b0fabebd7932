"""Claim jobs under a lease, run them, and try again after a failure."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from core.compiled import compiled
from core.outbox.jobs import KINDS, wake_worker
from core.outbox.models import Job

LEASE = timedelta(seconds=20)  # A worker's watchdog renews it for as long as the job runs.
FIRST_RETRY = timedelta(seconds=5)
LONGEST_WAIT = timedelta(hours=1)
MAX_ATTEMPTS = 32  # About a day.
ATTEMPTS_BEFORE_STAFF_SEE_IT = 3
log = logging.getLogger(__name__)


def run_due(starting: Callable[[Job], None] = lambda _job: None, **only: object) -> None:
    """Run every due job that matches `only`, and call `starting` before each."""
    while job := claim(**only):
        starting(job)
        run(job)


def claim(**only: object) -> Job | None:
    """Take the lease on the next due job and return it, or return None if none is due.

    Of workers that pick the same job, only one finds `attempts` unchanged.
    """
    while job := _due(timezone.now(), **only).first() if only else _next.first(timezone.now()):
        unclaimed = Job.objects.filter(pk=job.pk, attempts=job.attempts)
        job.attempts += 1
        job.due_at = timezone.now() + LEASE
        if unclaimed.update(attempts=job.attempts, due_at=job.due_at):
            return job
    return None


def _due(now: datetime, **only: object) -> QuerySet[Job]:
    return Job.objects.filter(due_at__lte=now, **only).order_by("-urgent", "pk")


@compiled
def _next(now: datetime) -> QuerySet[Job]:
    return _due(now)[:1]


def renew_lease(job: Job) -> None:
    """Extend the job's lease once a quarter of it has gone, unless it has since ended or failed."""
    held_until, now = job.due_at, timezone.now()
    if held_until and held_until - now < LEASE * 3 / 4:
        job.due_at = now + LEASE
        Job.objects.filter(pk=job.pk, due_at=held_until).update(due_at=job.due_at)


def run(job: Job) -> None:
    """Run a claimed job and delete it. If it fails, schedule another try or give up."""
    try:
        KINDS[job.name].run(**job.arguments)
    except Exception as error:
        log.warning("Job %s (%s) failed on attempt %s: %r", job.pk, job.name, job.attempts, error)
        wait = min(FIRST_RETRY * 2 ** min(job.attempts - 1, 20), LONGEST_WAIT)
        Job.objects.filter(pk=job.pk, attempts=job.attempts).update(
            due_at=timezone.now() + wait if job.attempts < MAX_ATTEMPTS else None,
            last_error=f"{type(error).__name__}: {error}"[:300],
        )
    else:
        job.delete()


def failing_jobs(venue_id: UUID) -> QuerySet[Job]:
    """Return the venue's jobs that have failed often enough for staff to be shown them."""
    jobs = Job.objects.filter(venue_id=venue_id, attempts__gte=ATTEMPTS_BEFORE_STAFF_SEE_IT)
    return jobs.exclude(last_error="").order_by("pk")


def retry_failing(venue_id: UUID) -> int:
    """Make the venue's failing jobs due now, and return how many there are."""
    count = failing_jobs(venue_id).update(due_at=timezone.now(), last_error="")
    transaction.on_commit(wake_worker)
    return count
