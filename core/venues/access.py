"""Check staff access. Every staff page and API route finds its objects here."""

from collections.abc import Callable
from typing import Protocol, TypeVar, cast

from django.core.exceptions import PermissionDenied
from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.venues.models import Membership, Role, Venue

FOUND = "headtable.about"  # In `request.META`, for the released `log_as`.

Found = TypeVar("Found", bound=Model)


class AtAVenue(Protocol):
    @property
    def venue(self) -> Venue: ...


HostCheck = Callable[[User, AtAVenue], bool]
_host_checks: list[HostCheck] = []


def register_host_check(lending: HostCheck) -> None:
    """Register a check that can make someone the host of one thing, such as a club's night.

    Higher packages call this.
    """
    _host_checks.append(lending)


def get_for_staff_or_404(
    request: HttpRequest, rows: QuerySet[Found], role: Role, **lookup: object
) -> Found:
    """Return the object if the user has this role at its venue.

    An outsider gets 404, as she must not learn that it exists. Too low a role gets 403.
    """
    found = get_object_or_404(rows, **lookup)
    held = role_at(request, cast(AtAVenue, found))
    if held is None:
        raise Http404
    if not _is_at_least(held, role):
        raise PermissionDenied(_("This needs the role: %(role)s.") % {"role": role.label})
    request.META[FOUND] = found
    return found


def staff_venue(request: HttpRequest, slug: str, role: Role = Role.HOST) -> Venue:
    """Return the venue if the user has this role there, or else raise 404 or 403."""
    return get_for_staff_or_404(request, Venue.objects.all(), role, slug=slug)


def public_venue_or_404(request: HttpRequest, slug: str) -> Venue:
    """Return a venue for anyone to read. A private club is a 404 to all but its staff."""
    venue = get_object_or_404(Venue, slug=slug)
    if venue.is_private and not is_staff(request, venue):
        raise Http404
    return venue


def is_staff(request: HttpRequest, of: AtAVenue, role: Role = Role.HOST) -> bool:
    """Return whether the user has this role, or a higher one, for the object."""
    held = role_at(request, of)
    return held is not None and _is_at_least(held, role)


def role_at(request: HttpRequest, of: AtAVenue) -> Role | None:
    """Return the user's role for a venue or one of its objects, or None if she has none."""
    user, venue = request.user, of.venue
    if not isinstance(user, User) or user.only_venue not in (None, venue.pk):
        return None
    if venue.is_sample and user.is_site_owner:
        return Role.OWNER
    if membership := Membership.objects.filter(venue=venue, user=user).first():
        return Role(membership.role)
    return Role.HOST if any(lends(user, of) for lends in _host_checks) else None


def venues_of(user: User) -> QuerySet[Venue]:
    """Return the venues where the user is staff. The site's owner also gets the sample."""
    hers = Q(pk__in=user.memberships.values("venue"))
    venues = Venue.objects.filter(hers | Q(is_sample=True) if user.is_site_owner else hers)
    venues = venues.filter(pk=user.only_venue) if user.only_venue else venues
    return venues.order_by("is_sample", "name")


def _is_at_least(held: Role, needed: Role) -> bool:
    return Role.values.index(held) >= Role.values.index(needed)
