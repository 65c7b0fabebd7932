"""Declares what the log says about quick games."""

from django.utils.translation import gettext_lazy as _

from core.audit.actions import Action

KEPT = Action("quick.kept", _("Kept a quick game’s group as the club %(name)s."))
RENAMED = Action("quick.renamed", _("Fixed the names of %(names)s."))
