"""Declare what the log says about inviting people back, and about standing seats."""

from django.utils.translation import gettext_lazy as _

from core.audit.actions import Action

INVITING_ON = Action("regulars.inviting_on", _("Turned on the invitations to new dates."))
INVITING_OFF = Action("regulars.inviting_off", _("Turned off the invitations to new dates."))
INVITED = Action("regulars.invited", _("Invited people to the coming nights. Emails: %(count)s."))
SEAT_TAKEN = Action("regulars.seat_taken", _("Gave %(name)s a standing seat."))
SEAT_ENDED = Action("regulars.seat_ended", _("Ended the standing seat of %(name)s."))
