"""These jobs update players' histories and mail their recaps."""

from uuid import UUID

from django.utils.translation import gettext_lazy as _

from core.outbox.jobs import job
from core.write_turns import with_pauses
from games.nights.models import Night
from league.history import recaps
from league.history.summaries import store_summaries
from league.imports.importing import IMPORTED
from league.seasons.tasks import NIGHT_COUNTED


@job("history.summarise", _("Updating players’ histories"), on=NIGHT_COUNTED)
def summarise_night(night_id: str, site: str) -> None:
    store_summaries(UUID(night_id))
    queue_recaps(night_id, site)


@job("history.summarise_import", _("Updating players’ histories"), on=IMPORTED)
def summarise_import(batch_id: str) -> None:
    imported = Night.objects.filter(imported__batch=UUID(batch_id))
    for pk in with_pauses(imported.values_list("pk", flat=True)):
        store_summaries(pk)


@job("history.queue_recaps", _("Sending recaps"))
def queue_recaps(night_id: str, site: str) -> None:
    if night := Night.objects.filter(pk=UUID(night_id)).first():
        recaps.queue_recaps(night, site)


@job("history.mail_recap", _("Sending a recap"))
def mail_recap(entrant_id: str, site: str) -> None:
    recaps.send_recap(int(entrant_id), site)
