"""Declare what the log says of webhooks. It names only the server, as a path can be a secret."""

from django.utils.translation import gettext_lazy as _

from core.audit.actions import Action

ADDED = Action("webhook.added", _("Added a webhook at %(server)s."))
TESTED = Action("webhook.tested", _("Tested the webhook at %(server)s."))
REMOVED = Action("webhook.removed", _("Removed the webhook at %(server)s."))
RESUMED = Action("webhook.resumed", _("Resumed the webhook at %(server)s."))
