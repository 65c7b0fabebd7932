"""These jobs update standings, and mail admins when a correction affects a closed season."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.accounts.models import User
from core.outbox.jobs import enqueue_listeners, job
from core.ui.links import site_url
from core.venues.emails import send_note
from core.venues.models import Role
from games.nights.hosting.rounds import NIGHT_FINISHED
from games.nights.live.broadcast import refresh_pages
from games.nights.models import Night
from league.leagues.administration import CHANGED
from league.leagues.models import League
from league.seasons import standings
from league.seasons.counted_nights import seasons_counting
from league.seasons.models import Season
from league.seasons.planning import ensure_a_season

NIGHT_COUNTED = "night.counted"


@job("seasons.count_night", _("Updating the standings"), on=NIGHT_FINISHED, urgent=True)
def count_night(night_id: str, site: str = "") -> None:
    """Update each season that counts a finished night, and queue the jobs that come after."""
    if night := Night.objects.filter(pk=UUID(night_id)).select_related("event__venue").first():
        ensure_a_season(night)
        for season in seasons_counting(night):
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
    managers = (
        league.venue.staff.exclude(role=Role.HOST) if league.is_house else league.venue.staff.none()
    )
    subject = gettext("A correction affects %(season)s") % {"season": season.name}
    text = gettext(
        "The season is closed, so its table has not changed. See what would, and decide."
    )
    for user in User.objects.filter(
        Q(pk__in=league.admins.values("pk")) | Q(pk__in=managers.values("user"))
    ):
        send_note(
            league.venue, user.email, subject, text, site, reverse("run_season", args=[season.pk])
        )
