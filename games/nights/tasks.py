"""Defines the background job that runs a night's clock."""

from uuid import UUID

from django.utils.translation import gettext_lazy as _

from core.outbox.jobs import job
from games.nights.hosting.clock import tick
from games.nights.models import Night
from games.nights.play.bells import CLOCK


@job(CLOCK, _("Running a night’s timer"), urgent=True)
def clock(night_id: str) -> None:
    """Do whatever the night's clock has due: ring the bell, end a break or move on."""
    if night := Night.objects.filter(pk=UUID(night_id)).first():
        tick(night)
