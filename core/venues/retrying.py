"""Retry a venue's failing jobs, for its staff."""

from django.db import transaction

from core.accounts.models import User
from core.audit.recording import record
from core.outbox import runner
from core.venues.models import Venue
from core.venues.settings_actions import JOBS_RETRIED


@transaction.atomic
def retry_failing_jobs(venue: Venue, *, by: User | None = None) -> None:
    if count := runner.retry_failing(venue.pk):
        record(by, JOBS_RETRIED, venue, count=count)
