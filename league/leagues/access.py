"""Check access for a league's admins. Being one gives no access to any venue."""

from typing import Protocol, TypeVar, cast

from django.core.exceptions import PermissionDenied
from django.db.models import F, Model, Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.venues.access import role_at, venues_of
from core.venues.models import Membership, Role, Venue
from league.leagues.models import Joining, League, StaffAdmin

Found = TypeVar("Found", bound=Model)


class InALeague(Protocol):
    @property
    def league(self) -> League: ...


def venues_managed_by(user: User) -> QuerySet[Venue]:
    return venues_of(user).exclude(pk__in=user.memberships.filter(role=Role.HOST).values("venue"))


def _lapsed(user: User) -> QuerySet[StaffAdmin]:
    """Return the rights that she held as a venue's manager, and has lost."""
    return StaffAdmin.objects.filter(user=user).exclude(venue__in=venues_managed_by(user))


def leagues_run_by(user: User) -> QuerySet[League]:
    """Return the leagues that she runs.

    Those are the house leagues of venues that she manages, the leagues that a venue of hers started
    and is still in, and those that she is an admin of.
    """
    hers = Q(is_house=True, venue__in=venues_managed_by(user))
    if not user.only_venue:
        owned = user.memberships.filter(role=Role.OWNER).values("venue")
        founded = Joining.objects.filter(venue__in=owned, league__venue=F("venue"), agreed=True)
        lost = _lapsed(user).filter(league__venue=F("venue")).values("league")
        hers |= Q(pk__in=founded.values("league"))
        hers |= Q(pk__in=user.leagues.exclude(pk__in=lost).values("pk"))
    return League.objects.filter(hers).select_related("venue")


def venues_correctable_by(user: User, league: League) -> QuerySet[Venue]:
    """Return the venues whose results an admin of the league may change."""
    return league.venues().exclude(pk__in=_lapsed(user).filter(league=league).values("venue"))


def admins_of(league: League) -> QuerySet[User]:
    """Return the league's admins, without any whose right ended with her job at its venue."""
    managers = league.venue.staff.exclude(role=Role.HOST).values("user")
    gone = league.staff_admins.filter(venue=league.venue_id).exclude(user__in=managers)
    return league.admins.exclude(pk__in=gone.values("user")).order_by("email")


def staff_who_run(league: League) -> QuerySet[User]:
    """Return those who run the league by their role at the venue that started it."""
    roles = [Role.OWNER, Role.MANAGER] if league.is_house else [Role.OWNER]
    staff = Membership.objects.filter(
        venue__in=league.venues().filter(pk=league.venue_id), role__in=roles
    )
    return User.objects.filter(pk__in=staff.values("user")).order_by("email")


def everyone_who_runs(league: League) -> list[User]:
    return list(dict.fromkeys([*staff_who_run(league), *admins_of(league)]))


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
