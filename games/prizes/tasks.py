"""Defines the background job that awards prizes."""

from uuid import UUID

from django.utils.translation import gettext_lazy as _

from core.outbox.jobs import job
from games.nights.hosting.rounds import NIGHT_FINISHED
from games.nights.models import Night
from games.prizes.awarding import award_prizes
from games.prizes.ceremony import progress


@job("prizes.award", _("Awarding prizes"), on=NIGHT_FINISHED, urgent=True)
def award(night_id: str) -> None:
    """Award a night's prizes when it ends, and again after each correction."""
    if night := Night.objects.filter(pk=UUID(night_id)).first():
        award_prizes(night)


@job(progress.WATCH, _("Watching over the giving of prizes"), urgent=True)
def watch_ceremony(night_id: str) -> None:
    progress.watch_ceremony(UUID(night_id))
