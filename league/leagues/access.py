"""Check access for a league's admins. Being one gives no access to any venue."""

from typing import Protocol, TypeVar, cast

from django.core.exceptions import PermissionDenied
from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.venues.access import role_at, venues_of
from core.venues.models import Role, Venue
from league.leagues.models import League

Found = TypeVar("Found", bound=Model)


class InALeague(Protocol):
    @property
    def league(self) -> League: ...


def venues_managed_by(user: User) -> QuerySet[Venue]:
    return venues_of(user).exclude(pk__in=user.memberships.filter(role=Role.HOST).values("venue"))


def leagues_run_by(user: User) -> QuerySet[League]:
    """Return the leagues that she is an admin of, and the house leagues of venues she manages."""
    house = Q(is_house=True, venue__in=venues_managed_by(user))
    if user.only_venue:
        return League.objects.filter(house).select_related("venue")
    return League.objects.filter(Q(pk__in=user.leagues.values("pk")) | house).select_related(
        "venue"
    )


def is_admin(request: HttpRequest, league: League) -> bool:
    user = request.user
    return isinstance(user, User) and leagues_run_by(user).filter(pk=league.pk).exists()


def get_for_admin_or_404(request: HttpRequest, rows: QuerySet[Found], **lookup: object) -> Found:
    """Return the object if the user runs its league.

    An outsider gets 404, and a host at the venue whose house league it is gets 403.
    """
    found = get_object_or_404(rows, **lookup)
    league = cast(InALeague, found).league
    if is_admin(request, league):
        return found
    if league.is_house and role_at(request, league.venue):
        raise PermissionDenied(_("This needs the role: %(role)s.") % {"role": Role.MANAGER.label})
    raise Http404


def admin_league(request: HttpRequest, league_id: object) -> League:
    """Return the league if the user runs it, or else raise 404 or 403."""
    return get_for_admin_or_404(request, League.objects.select_related("venue"), pk=league_id)
