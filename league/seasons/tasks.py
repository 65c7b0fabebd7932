"""These jobs update standings, and mail admins when a correction affects a closed season."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.outbox.jobs import enqueue_listeners, job
from core.ui.links import site_url
from core.venues.emails import send_note
from games.nights.hosting.rounds import NIGHT_FINISHED
from games.nights.live.broadcast import refresh_pages
from games.nights.models import Night
from league.leagues.access import everyone_who_runs
from league.leagues.administration import CHANGED
from league.leagues.models import League
from league.seasons import standings
from league.seasons.counted_nights import seasons_at, seasons_counting, seasons_with_finals
from league.seasons.models import Season
from league.seasons.planning import ensure_a_season

NIGHT_COUNTED = "night.counted"


@job("seasons.count_night", _("Updating the standings"), on=NIGHT_FINISHED, urgent=True)
def count_night(night_id: str, site: str = "") -> None:
    """Update the seasons that a night affects, and queue the jobs that come after.

    The night has ended, has been corrected, or has had its end undone.
    """
    if night := Night.objects.filter(pk=UUID(night_id)).select_related("event__venue").first():
        if night.is_finished:
            ensure_a_season(night)
            seasons = [*seasons_counting(night), *seasons_with_finals(night)]
        else:  # It may no longer have the date by which it was counted.
            seasons = list(seasons_at(night.event.venue_id))
        for season in seasons:
            standings.recompute(season.pk)
        with transaction.atomic():
            refresh_pages(night)
            enqueue_listeners(
                NIGHT_COUNTED,
                venue_id=night.event.venue_id,
                night_id=night_id,
                site=site or site_url(),
            )


@job("seasons.recompute", _("Updating the standings"), urgent=True)
def recompute(season_id: str) -> None:
    standings.recompute(season_id)


@job("seasons.recompute_league", _("Updating the standings"), on=CHANGED, urgent=True)
def recompute_league(league_id: str) -> None:
    """Update the league's seasons, and those of any league that shares a venue with it.

    The change may affect those too.
    """
    if league := League.objects.filter(pk=league_id).first():
        near = League.objects.filter(Q(pk=league.pk) | Q(joinings__venue__in=league.venues()))
        for pk in Season.objects.filter(league__in=near).values_list("pk", flat=True):
            standings.recompute(pk)


@job("seasons.mail_flag", _("Telling admins of a correction"))
def mail_flag(season_id: str, site: str) -> None:
    """Mail the league's admins that a correction would change a closed season."""
    season = Season.objects.filter(pk=season_id).first()
    if season is None or not season.is_flagged:
        return
    league = season.league
    subject = gettext("A correction affects %(season)s") % {"season": season.name}
    text = gettext(
        "The season is closed, so its table has not changed. See what would, and decide."
    )
    for user in everyone_who_runs(league):
        send_note(
            league.venue, user.email, subject, text, site, reverse("run_season", args=[season.pk])
        )
