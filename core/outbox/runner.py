"""Claim jobs under a lease, run them, and try again after a failure."""

import logging
import random
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from core.compiled import compiled, delete, update
from core.job_errors import Hopeless, JobFailed, NotYet
from core.outbox.jobs import KINDS, wake_worker
from core.outbox.models import Job
from core.outbox.turns import Turns

LEASE = timedelta(seconds=20)  # A worker's watchdog renews it for as long as the job runs.
FIRST_RETRY = timedelta(seconds=5)
LONGEST_WAIT = timedelta(hours=1)
MAX_ATTEMPTS = 32  # About a day.
USUAL_WAITS = [min(FIRST_RETRY * 2**count, LONGEST_WAIT) for count in range(MAX_ATTEMPTS - 1)]
JITTER = 0.1  # So that jobs that failed together do not all come back together.
ATTEMPTS_BEFORE_STAFF_SEE_IT = 3
log = logging.getLogger(__name__)


def run_due(
    starting: Callable[[Job], None] = lambda _job: None,
    *,
    conditions: Callable[[], Sequence[Q]] = tuple,
    **only: object,
) -> None:
    """Run every due job that matches `only` and the `conditions`, and call `starting` before each.

    Jobs run in the order in which they were queued, until a venue's jobs of one kind have had their
    turn. The rest of those then wait for the others.
    """
    turns = Turns()
    while True:
        if job := claim(*conditions(), *turns.conditions(), **only):
            starting(job)
            with turns.timing(job):
                run(job)
        elif not turns.begin_again():
            return


def claim(*conditions: Q, **only: object) -> Job | None:
    """Take the lease on the next due job and return it, or return None if none is due.

    Of workers that pick the same job, only one finds `attempts` unchanged.
    """
    while job := _first_due(*conditions, **only):
        seen = job.attempts
        job.attempts, job.due_at = seen + 1, timezone.now() + LEASE
        if update(job, "attempts", "due_at", attempts=seen):
            return job
    return None


def _first_due(*conditions: Q, **only: object) -> Job | None:
    now = timezone.now()
    return _due(now).filter(*conditions, **only).first() if conditions or only else _next.first(now)


def _due(now: datetime) -> QuerySet[Job]:
    return Job.objects.filter(due_at__lte=now).order_by("-urgent", "pk")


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
    except NotYet as wait:
        held = Job.objects.filter(pk=job.pk, attempts=job.attempts)
        held.update(due_at=wait.until, attempts=job.attempts - 1)
    except Exception as error:
        cause = (isinstance(error, JobFailed) and error.__cause__) or error
        log.warning("Job %s (%s) failed on attempt %s: %r", job.pk, job.name, job.attempts, cause)
        words = str(error) if isinstance(error, JobFailed) else f"{type(error).__name__}: {error}"
        Job.objects.filter(pk=job.pk, attempts=job.attempts).update(
            due_at=None if isinstance(error, Hopeless) else _next_try(job), last_error=words[:300]
        )
    else:
        delete(job)


def _next_try(job: Job) -> datetime | None:
    """Return when to try a job that has failed, or None if it has had all its tries."""
    waits = (job.name in KINDS and KINDS[job.name].waits) or USUAL_WAITS
    if job.attempts > len(waits):
        return None
    return timezone.now() + waits[job.attempts - 1] * random.uniform(1 - JITTER, 1)


def failing_jobs(venue_id: UUID) -> QuerySet[Job]:
    """Return the venue's jobs that are given up, or have failed often enough to show to staff."""
    is_serious = Q(attempts__gte=ATTEMPTS_BEFORE_STAFF_SEE_IT) | Q(due_at=None)
    return Job.objects.filter(is_serious, venue_id=venue_id).exclude(last_error="").order_by("pk")


def retry_all() -> None:
    """Make every job that has failed due now, whatever its venue."""
    Job.objects.exclude(last_error="").update(due_at=timezone.now(), last_error="")
    transaction.on_commit(wake_worker)


def retry_failing(venue_id: UUID) -> int:
    """Make the venue's failing jobs due now, and return how many there are."""
    count = failing_jobs(venue_id).update(due_at=timezone.now(), last_error="")
    transaction.on_commit(wake_worker)
    return count
