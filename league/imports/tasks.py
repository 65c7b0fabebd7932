"""These jobs clean up after imports."""

from django.db.models import F
from django.utils.translation import gettext_lazy as _

from core.outbox.jobs import job
from core.players.matching import forget_if_unused
from core.players.models import Player
from league.imports.importing import FINISH, announce_import
from league.imports.models import Batch, Upload
from league.people.models import Merge


@job("imports.forget_upload", _("Deleting an uploaded spreadsheet"))
def forget_upload(upload_id: str) -> None:
    Upload.objects.filter(pk=upload_id).delete()


@job("imports.forget_players", _("Tidying up after an import"))
def forget_players(player_ids: str) -> None:
    """Delete those of the players who are unused.

    This runs late, because they are still in use until the standings have been updated.
    """
    players = Player.objects.filter(pk__in=player_ids.split())
    # An import merges a new player with her namesake at another venue. That goes with her nights.
    unplayed = players.filter(entrances=None, tickets=None)
    Merge.objects.filter(other__in=unplayed).exclude(keep__venue=F("other__venue")).delete()
    for player in players:
        forget_if_unused(player)


@job(FINISH, _("Counting an import that was cut short"))
def finish(batch_id: str) -> None:
    if batch := Batch.objects.filter(pk=batch_id).first():
        announce_import(batch)
