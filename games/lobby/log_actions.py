"""Declares what the log says about a lobby."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from core.audit.actions import Action

OPENED = Action("lobby.opened", _("Let people join by a code."))
CLOSED = Action("lobby.closed", _("Stopped people joining by the code."))
CODE_REPLACED = Action("lobby.code_replaced", _("Replaced the code for joining."))
# The names of people who have no seat stay out of the log, which outlasts them.
REFUSED = Action(
    "lobby.refused",
    ngettext_lazy(
        "Turned away %(count)s person who asked to join.",
        "Turned away %(count)s people who asked to join.",
        "count",
    ),
)
APPROVED = Action("lobby.approved", _("Approved %(name)s, who asked to join by the code."))
NICKNAMED = Action("lobby.nicknamed", _("Gave %(name)s a nickname for the night."))
NICKNAME_REMOVED = Action("lobby.nickname_removed", _("Took away %(name)s’s nickname."))
