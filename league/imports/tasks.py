"""These jobs clean up after imports."""

from django.utils.translation import gettext_lazy as _

from core.outbox.jobs import job
from core.players.matching import forget_if_unused
from core.players.models import Player
from league.imports.models import Upload


@job("imports.forget_upload", _("Deleting an uploaded spreadsheet"))
def forget_upload(upload_id: str) -> None:
    Upload.objects.filter(pk=upload_id).delete()


@job("imports.forget_players", _("Tidying up after an import"))
def forget_players(player_ids: str) -> None:
    """Delete those of the players who are unused.

    This runs late, because they are still in use until the standings have been updated.
    """
    for player in Player.objects.filter(pk__in=player_ids.split()):
        forget_if_unused(player)
