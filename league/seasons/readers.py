"""Decide who may read a league's standings. A private club's are a 404 to outsiders.

A member's page or a ticket links to them with a pass. It opens only the standings, so she can share
that address without giving away her own link.
"""

from contextlib import suppress
from uuid import UUID

from django.db.models import Q
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.crypto import constant_time_compare

from bookings.clubs.models import Member
from bookings.reservations.models import Status, Ticket
from core.accounts.models import User
from core.crypto import digest
from core.ui.links import KEY_LENGTH
from core.venues.access import venues_of
from league.leagues.access import is_admin
from league.leagues.models import League
from league.people.identity import players_of
from league.seasons.models import Season

PASS = "pass"
OWN_ROW = "me"  # A player's id. It only marks her row, and opens nothing.
KEPT_PASSES = "standings_passes"  # In the session, by league.

Holder = Member | Ticket


def pass_of(holder: Holder) -> str:
    """Return the pass of a member or a ticket. It stops working when her link is replaced."""
    return f"{holder.pk.hex}.{digest(f'standings {holder.key}')[:KEY_LENGTH]}"


def link_to(season: Season, holder: Holder | None = None) -> str:
    """Return the path of the season's standings, with the holder's pass if they need one."""
    path = season.get_absolute_url()
    return (
        f"{path}?{PASS}={pass_of(holder)}" if holder and not season.league.is_open_to_all else path
    )


def may_read(request: HttpRequest, league: League) -> bool:
    """Return whether this visitor may read the league's standings.

    A pass is kept in her session, so that the links between its pages need none.
    """
    if league.is_open_to_all or _belongs(request, league):
        return True
    kept = request.session.get(KEPT_PASSES, {})
    if _opens(shown := request.GET.get(PASS, ""), league):
        if kept.get(str(league.pk)) != shown:
            request.session[KEPT_PASSES] = kept | {str(league.pk): shown}
        return True
    return _opens(kept.get(str(league.pk), ""), league)


def own_rows(request: HttpRequest, season: Season) -> set[int]:
    """Return the ids of the reader's own rows, by her account or by the ticket that led here."""
    user = request.user
    hers = [each.pk for each in players_of(user)] if isinstance(user, User) else []
    with suppress(ValueError):
        hers.append(UUID(request.GET.get(OWN_ROW, "")))
    rows = season.standings.filter(Q(player__in=hers) | Q(others__player__in=hers))
    return set(rows.values_list("pk", flat=True)) if hers else set()


def readable_league_or_404(request: HttpRequest, league_id: UUID) -> League:
    league = get_object_or_404(League.objects.select_related("venue"), pk=league_id)
    if not may_read(request, league):
        raise Http404
    return league


def readable_season_or_404(request: HttpRequest, season_id: UUID) -> Season:
    season = get_object_or_404(Season.objects.select_related("league__venue"), pk=season_id)
    if not may_read(request, season.league):
        raise Http404
    return season


def _belongs(request: HttpRequest, league: League) -> bool:
    """Return whether the account runs the league, or works or plays at one of its venues."""
    user, venues = request.user, league.venues()
    if not isinstance(user, User):
        return False
    if is_admin(request, league) or venues_of(user).filter(pk__in=venues).exists():
        return True
    if user.only_venue:
        return False
    hers = players_of(user)
    members = Member.objects.current().filter(Q(stand_in=user) | Q(player__in=hers))
    played = venues.filter(players__in=hers, players__entrances__isnull=False)
    return members.filter(venue__in=venues).exists() or played.exists()


def _opens(shown: str, league: League) -> bool:
    with suppress(ValueError):
        pk, venues = UUID(shown.partition(".")[0]), league.venues()
        seated = Q(booking__status=Status.CONFIRMED) | Q(
            player__in=Member.objects.current().values("player")
        )
        holders: list[Holder] = [
            *Member.objects.current().filter(pk=pk, venue__in=venues),
            *Ticket.objects.filter(seated, pk=pk, booking__event__venue__in=venues),
        ]
        return any(constant_time_compare(shown, pass_of(each)) for each in holders)
    return False
