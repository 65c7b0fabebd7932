from celery import shared_task

from core.outbox import running
from core.outbox.jobs import RUN_DUE


@shared_task(name=RUN_DUE)
def run_due() -> None:
    """Both the nudge after a commit and beat's sweep."""
    running.run_due()
