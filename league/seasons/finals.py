"""Invite a season's top players to a finals night. That night does not count in the season."""

from dataclasses import dataclass
from datetime import datetime
from math import ceil

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from bookings.events.capacity import SEATS_AT_A_TABLE
from bookings.events.inviting import invite
from bookings.events.models import TITLE_LENGTH, Event, Status, Visibility
from bookings.events.plan import Plan
from bookings.events.planning import plan_event
from core.accounts.models import User
from core.players.models import Player
from core.refusal import Invalid, Refused
from core.venues.models import Venue
from games.nights.hosting.rule_changes import copy_rules
from league.leagues.access import venues_managed_by
from league.leagues.administration import log_change
from league.people.identity import people_in
from league.seasons.counted_nights import nights_of
from league.seasons.models import Season
from league.seasons.standings import recompute

MAX_FINALISTS = 200


@dataclass(frozen=True, slots=True)
class NewNight:
    """This is a finals night that has yet to be planned."""

    venue: Venue
    starts_at: datetime


@dataclass(frozen=True, slots=True)
class Finalist:
    name: str
    email: str


def nights_for_finals(season: Season, user: User) -> QuerySet[Event]:
    """Return the coming nights that the user may choose for the finals.

    An invitation opens a night, so one that is not public needs a manager of its venue.
    """
    events = (
        Event.objects.filter(venue__in=season.league.venues(), booking_closed=False)
        .published()
        .coming()
    )
    hers = Q(venue__in=venues_managed_by(user)) | Q(pk__in=Event.objects.listed().values("pk"))
    return events.filter(hers | Q(finals_of=season)).distinct().select_related("venue")


def venues_for_finals(season: Season, user: User) -> QuerySet[Venue]:
    """Return the league's venues where the user may plan a new night for the finals."""
    return (
        season.league.venues().filter(pk__in=venues_managed_by(user).values("pk")).order_by("name")
    )


@transaction.atomic
def hold_finals(season: Season, night: Event | NewNight, top: int, *, by: User) -> list[Finalist]:
    """Invite the season's top players to a finals night, and return them.

    All who tie for the last place are invited. Asking again for more invites only the next ones.
    """
    season = recompute(season.pk) or season
    finalists = _finalists(season, top)
    if not finalists:
        raise Refused("no_finalists", _("Nobody is ranked yet, so there is nobody to invite."))
    event = (
        _plan_finals_night(season, night, len(finalists), by)
        if isinstance(night, NewNight)
        else night
    )
    if not nights_for_finals(season, by).filter(pk=event.pk).exists():
        raise Invalid(
            "night", _("Choose a night that is still to come, at one of the league’s venues.")
        )
    if invite(event, [(each.name, each.email) for each in finalists]) or season.finals != event:
        text = _("Invited the top %(count)s of “%(season)s” to the finals on %(day)s.")
        words = {"count": len(finalists), "season": season.name, "day": event.local_start.date()}
        log_change(season.league, by, text % words)
    season.finals = event
    season.save(update_fields=["finals"])
    return finalists


def invited_to_finals(season: Season) -> list[Finalist]:
    """Return the finalists who are invited, without anyone else whom the venue has invited."""
    invited = (
        set(season.finals.invitations.values_list("name", "email")) if season.finals else set()
    )
    top = _finalists(season, len(invited)) if invited else []
    return [each for each in top if (each.name, each.email) in invited]


def _finalists(season: Season, top: int) -> list[Finalist]:
    """Return the top players with their addresses.

    Her address is that of any of her players, or of the account that claimed one.
    """
    people, finalists = people_in(season.league), []
    for row in season.standings.filter(rank__lte=top).select_related("player").defer("detail"):
        hers = Player.objects.filter(pk__in=people.players(row.player_id)).order_by("-created_at")
        known = [
            (name, own or claimed)
            for name, own, claimed in hers.values_list("name", "email", "claim__user__email")
        ]
        if not row.player.is_erased:
            finalists.append(
                next(
                    (Finalist(name, email) for name, email in known if email),
                    Finalist(row.player.name, ""),
                )
            )
    return list(dict.fromkeys(finalists))  # A closed table may have two rows that are now one.


def _plan_finals_night(season: Season, night: NewNight, players: int, by: User) -> Event:
    if night.venue not in venues_for_finals(season, by):
        raise Invalid("night", _("Only a manager of that venue can plan a night there."))
    earlier = season.finals
    if (
        earlier
        and (earlier.venue, earlier.starts_at) == (night.venue, night.starts_at)
        and earlier.is_published
    ):
        return earlier
    title = (_("Finals: %(season)s") % {"season": season.name})[:TITLE_LENGTH]
    seats = ceil(players / SEATS_AT_A_TABLE) * SEATS_AT_A_TABLE
    plan = Plan(
        title,
        night.starts_at,
        seats,
        Status.PUBLISHED,
        visibility=Visibility.INVITATION,
        largest_party=1,
    )
    event = plan_event(night.venue, plan)
    if (
        last := nights_of(season)
        .filter(event__venue=night.venue)
        .exclude(current=None)
        .order_by("played_on")
        .last()
    ):
        copy_rules(last.event, event)
    return event
