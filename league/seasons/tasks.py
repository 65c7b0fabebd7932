from uuid import UUID

from django.utils.translation import gettext_lazy as _

from core.outbox.jobs import job
from games.nights.models import Night
from games.nights.running import NIGHT_FINISHED
from games.nights.streams import refresh_pages
from league.seasons import standings
from league.seasons.planning import ensure_a_season, seasons_counting


@job("seasons.count_night", _("Updating the standings"), on=NIGHT_FINISHED, urgent=True)
def count_night(night_id: str) -> None:
    if night := Night.objects.filter(pk=UUID(night_id)).select_related("event").first():
        ensure_a_season(night)
        for season in seasons_counting(night):
            standings.recompute(season.pk)
        refresh_pages(night)


@job("seasons.recompute", _("Updating the standings"), urgent=True)
def recompute(season_id: str) -> None:
    standings.recompute(season_id)
