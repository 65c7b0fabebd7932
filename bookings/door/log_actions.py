"""Declare what the log says about volunteers and cash boxes."""

from django.utils.translation import gettext_lazy as _

from core.audit.actions import Action

VOLUNTEER_ADDED = Action("volunteer.added", _("Gave %(name)s a volunteer’s link to the door."))
LINK_REPLACED = Action("volunteer.link_replaced", _("Made a new link for the volunteer %(name)s."))
LINK_REVOKED = Action("volunteer.link_revoked", _("Revoked the link of the volunteer %(name)s."))
RENAMED = Action("volunteer.renamed", _("Changed a volunteer’s name to %(name)s."))
MOVED = Action("volunteer.moved", _("Moved the takings of %(name)s to the cash box of %(box)s."))

STAFF = Action("cash_box.staff", _("the staff"))
NOBODY = Action("cash_box.nobody", _("nobody"))
STARTING_CASH_SET = Action(
    "cash_box.starting_cash_set", _("Said that the cash box of %(box)s started with %(amount)s.")
)
COUNTED = Action(
    "cash_box.counted", _("Counted %(amount)s in the cash box of %(box)s, which %(result)s.")
)
RIGHT = Action("cash_box.right", _("was right"))
OVER = Action("cash_box.over", _("was %(amount)s over"))
SHORT = Action("cash_box.short", _("was %(amount)s short"))
