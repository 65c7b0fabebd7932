"""Declare what the log says of a venue's staff and their tokens."""

from django.utils.translation import gettext_lazy as _

from core.audit.actions import Action
from core.venues.models import Role

ROLES = {role: Action(f"role.{role}", role.label) for role in Role}
STAFF_ADDED = Action("staff.added", _("Added %(person)s to the staff, with the role %(role)s."))
ROLE_CHANGED = Action(
    "staff.role_changed", _("Changed the role of %(person)s from %(before)s to %(role)s.")
)
STAFF_REMOVED = Action("staff.removed", _("Took %(person)s off the staff."))
TOKEN_MADE = Action("token.made", _("Made the API token “%(name)s”."))
TOKEN_REVOKED = Action("token.revoked", _("Revoked the API token “%(name)s”."))
