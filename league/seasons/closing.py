"""Close a season, and let an admin deal with a correction that comes afterward."""

from datetime import date

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.models import Event
from core.accounts.models import User
from core.audit.recording import record
from core.refusal import Refused
from games.nights.models import Night
from league.seasons import log_actions
from league.seasons.counted_nights import nights_of
from league.seasons.finals_results import winners_by_the_cards
from league.seasons.models import Season
from league.seasons.standings import recompute


@transaction.atomic
def close(season: Season, seen: str = "", *, by: User) -> Season:
    """Close the season, which freezes its table and crowns its champion.

    One that is closed early ends today, so that later nights do not count as corrections.
    `seen` is the digest of the table that she was shown.
    """
    season = _lock_and_recompute(season)
    if season.is_closed:
        return season
    if nights_of(season).filter(status=Night.Status.PLAYING).exists():
        raise Refused(
            "night_in_play", _("One of its nights is still in play. Its host must end it first.")
        )
    if seen and seen != season.digest:
        raise Refused("changed", _("The table has changed since you opened this page. Look again."))
    champions = [each.player for each in season.standings.filter(rank=1)]
    if not champions:
        raise Refused("no_champion", _("Nobody is ranked yet, so there is no champion to crown."))
    last_night = nights_of(season).aggregate(day=Max("played_on", default=season.starts_on))["day"]
    events = list(map(str, season.events.values_list("pk", flat=True)))
    season.planned = {"ends_on": season.ends_on.isoformat(), "events": events}
    if season.by_events:
        season.events.set(season.events.filter(night__status=Night.Status.FINISHED))
        season.ends_on = max(last_night, season.starts_on)
    else:
        season.ends_on = min(season.ends_on, max(season.league.venue.today(), last_night))
    season.closed_at, season.accepted_digests = timezone.now(), [season.digest]
    season.finals_winners = winners_by_the_cards(season)
    season.save()
    record(by, log_actions.CLOSED, season.league, season=season.name, names=champions)
    return season


@transaction.atomic
def reopen(season: Season, seen: str = "", *, by: User) -> Season:
    """Reopen the season with the last day and events that it had, and update its table.

    `seen` is the digest that she was shown, so that she takes in nothing newer by accident.
    """
    season = _lock_and_recompute(season)
    if season.is_closed:
        if seen and seen != season.digest:
            raise Refused("changed", _("There has been another correction. Look again."))
        season.ends_on = date.fromisoformat(season.planned["ends_on"])
        season.events.set(Event.objects.filter(pk__in=season.planned["events"]))
        season.closed_at, season.accepted_digests, season.planned = None, [], {}
        season.finals_winners = {}
        season.save()
        record(by, log_actions.REOPENED, season.league, season=season.name)
    return _lock_and_recompute(season)


@transaction.atomic
def let_stand(season: Season, seen: str = "", *, by: User) -> Season:
    """Keep a closed season's table as it is, despite a correction.

    `seen` is the digest that she was shown, so that she accepts nothing newer by accident.
    """
    season = _lock_and_recompute(season)
    if season.is_flagged:
        if seen and seen != season.digest:
            raise Refused("changed", _("There has been another correction. Look again."))
        season.accepted_digests.append(season.digest)
        season.save()
        record(by, log_actions.LET_STAND, season.league, season=season.name)
    return season


def _lock_and_recompute(season: Season) -> Season:
    """Lock the season, recompute its table and return it."""
    return recompute(season.pk) or season
