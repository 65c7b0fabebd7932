"""Claiming jobs under a lease, running them, and trying again after a failure."""

import logging
from collections.abc import Callable
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from core.outbox.jobs import KINDS, nudge
from core.outbox.models import Job

LEASE = timedelta(seconds=60)
FIRST_RETRY = timedelta(seconds=5)
LONGEST_WAIT = timedelta(hours=1)
MAX_ATTEMPTS = 32  # About a day.
ATTEMPTS_BEFORE_STAFF_SEE_IT = 3
log = logging.getLogger(__name__)


def run_due(between_jobs: Callable[[], None] = lambda: None) -> None:
    between_jobs()
    while job := claim():
        run(job)
        between_jobs()


def claim() -> Job | None:
    """Of workers that pick the same job, only one finds `attempts` unchanged."""
    while job := Job.objects.filter(due_at__lte=timezone.now()).order_by("-urgent", "pk").first():
        unclaimed = Job.objects.filter(pk=job.pk, attempts=job.attempts)
        job.attempts += 1
        if unclaimed.update(attempts=job.attempts, due_at=timezone.now() + LEASE):
            return job
    return None


def run(job: Job) -> None:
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


def failing(venue_id: UUID) -> QuerySet[Job]:
    jobs = Job.objects.filter(venue_id=venue_id, attempts__gte=ATTEMPTS_BEFORE_STAFF_SEE_IT)
    return jobs.exclude(last_error="").order_by("pk")


def retry_failing(venue_id: UUID) -> int:
    count = failing(venue_id).update(due_at=timezone.now(), last_error="")
    transaction.on_commit(nudge)
    return count
