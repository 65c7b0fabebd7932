"""These tags tell templates what the user may do at venues."""

from django import template
from django.template import RequestContext

from core.accounts.models import User
from core.venues import access
from core.venues.models import Role

register = template.Library()


@register.simple_tag(takes_context=True)
def has_role(context: RequestContext, of: access.AtAVenue, role: str) -> bool:
    return access.is_staff(context.request, of, Role(role))


@register.filter
def manages_venues(user: object) -> bool:
    """Return whether the user is on a venue's staff, or may open one."""
    return isinstance(user, User) and (user.can_open_venues or user.memberships.exists())
