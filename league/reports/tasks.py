"""These jobs send a night's summary on the morning after."""

from uuid import UUID

from django.utils.translation import gettext_lazy as _

from core.outbox.jobs import job
from games.nights.hosting.rounds import NIGHT_FINISHED
from games.nights.models import Night
from league.reports import morning_after


@job("reports.plan_summary", _("Planning a night’s summary"), on=NIGHT_FINISHED)
def plan_summary(night_id: str) -> None:
    if night := Night.objects.filter(pk=UUID(night_id)).first():
        morning_after.plan_summary(night)


@job("reports.mail_summary", _("Sending a night’s summary"))
def mail_summary(night_id: str, site: str) -> None:
    if night := Night.objects.filter(pk=UUID(night_id), status=Night.Status.FINISHED).first():
        morning_after.mail_summary(night, site)
