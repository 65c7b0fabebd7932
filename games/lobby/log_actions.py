"""Declares what the log says about a lobby."""

from django.utils.translation import gettext_lazy as _

from core.audit.actions import Action

OPENED = Action("lobby.opened", _("Let people join by a code."))
