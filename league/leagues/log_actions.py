"""Declare what a league's record says about its venues and admins."""

from django.utils.translation import gettext_lazy as _

from core.audit.actions import Action

STARTED = Action("league.started", _("Started the league “%(league)s” at %(venue)s."))
RENAMED = Action("league.renamed", _("Named the league “%(name)s”."))
PUBLISHED = Action("league.published", _("Published the rankings of %(league)s."))
UNPUBLISHED = Action("league.unpublished", _("Kept the rankings of %(league)s to its players."))
VENUE_INVITED = Action("league.venue_invited", _("Invited %(venue)s."))
VENUE_JOINED = Action("league.venue_joined", _("%(venue)s agreed to join “%(league)s”."))
VENUE_LEFT = Action("league.venue_left", _("Took %(venue)s out of the league “%(league)s”."))
INVITATION_ENDED = Action(
    "league.invitation_ended", _("Ended the invitation for %(venue)s to join “%(league)s”.")
)
ADMIN_ADDED = Action("league.admin_added", _("Made %(admin)s an admin."))
ADMIN_REMOVED = Action("league.admin_removed", _("Removed %(admin)s as an admin."))
