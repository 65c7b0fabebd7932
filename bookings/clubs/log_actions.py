"""Declare what the log records of a club's members, rota, replies, dishes and box."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.audit.actions import Action, Params

SUPPLY_NAMES = {
    "bell": _("the bell"),
    "dice": _("the dice"),
    "cards": _("the score cards"),
    "tallies": _("the table tallies"),
    "pencils": _("the pencils"),
    "prop": _("the prop"),
}


def _packing(params: Params) -> str:
    if params["packed"]:
        text = gettext("Packed %(thing)s for %(night)s.")
    else:
        text = gettext("Unpacked %(thing)s for %(night)s.")
    return text % {"thing": SUPPLY_NAMES[params["thing"]], "night": params["night"]}


# These two are by the kind of member.
ADDED = {
    "regular": Action("club.regulars_added", _("Added as regulars: %(names)s.")),
    "substitute": Action("club.substitutes_added", _("Added as substitutes: %(names)s.")),
    "former": Action("club.former_added", _("Listed as former members: %(names)s.")),
}
NEW_KIND = {
    "regular": Action("club.now_regular", _("she is now a regular")),
    "substitute": Action("club.now_substitute", _("she is now a substitute")),
    "former": Action("club.now_former", _("she is no longer a member")),
}
MEMBER_CHANGED = Action("club.member_changed", _("Changed the member %(name)s: %(changes)s."))
NEW_DETAIL = {
    "name": Action("club.new_name", _("her name")),
    "email": Action("club.new_email", _("her email address")),
    "address": Action("club.new_address", _("her home address")),
}
MOVED_UP = Action("club.moved_up", _("Moved %(name)s up the list, to before %(other)s."))
LINK_RENEWED = Action("club.link_renewed", _("Replaced the link of %(name)s."))
LINK_MAILED = Action("club.link_mailed", _("Emailed %(name)s her link."))

HOSTESS_SET = Action("club.hostess_set", _("Made %(name)s the hostess of %(night)s."))
HOSTESS_CLEARED = Action("club.hostess_cleared", _("Took %(name)s off the schedule for %(night)s."))
PASS_SHOWN = Action("club.pass_shown", _("Showed a code that signs %(name)s in to run %(night)s."))

ASKED = Action("club.asked", _("Asked the club to %(night)s: %(names)s."))
SAID_YES = Action("club.said_yes", _("Recorded a yes from %(names)s for %(night)s."))
SAID_NO = Action("club.said_no", _("Recorded a no from %(name)s for %(night)s."))
SEAT_GIVEN = Action(
    "club.seat_given", _("Gave %(name)s the seat that %(offered)s had been offered at %(night)s.")
)
SEATED = Action("club.seated", _("Gave %(name)s a seat out of turn at %(night)s."))

# A dish is free text, so it is the `reason`.
DISH_ADDED = Action("club.dish_added", _("Put “%(reason)s” on the list for %(night)s."))
DISH_REMOVED = Action("club.dish_removed", _("Took “%(reason)s” off the list for %(night)s."))
PACKING = Action("club.packing", _packing)
