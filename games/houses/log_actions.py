"""Declares what the log records of a venue's saved rules."""

from django.utils.translation import gettext_lazy as _

from core.audit.actions import Action

SAVED = Action("houses.saved", _("Saved the house rules “%(name)s”."))
REPLACED = Action("houses.replaced", _("Changed the house rules “%(name)s”: %(changes)s."))
DELETED = Action("houses.deleted", _("Deleted the house rules “%(name)s”."))
RESTORED = Action("houses.restored", _("Restored the house rules “%(name)s” from %(kept_at)s."))
