"""Declare what the log records of opening a venue and changing its settings."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from core.audit.actions import Action

OPENED = Action("venue.opened", _("Opened %(name)s."))
JOBS_RETRIED = Action(
    "venue.jobs_retried",
    ngettext_lazy("Retried %(count)s failing job.", "Retried %(count)s failing jobs.", "count"),
)
CHANGED = Action("venue.changed", _("Changed the settings of %(name)s: %(changes)s."))

# These keep the old value and the new, by the field's name.
NEW_VALUE = {
    "name": Action("venue.new_name", _("the name, from “%(old)s” to “%(new)s”")),
    "time_zone": Action("venue.new_time_zone", _("the time zone, from %(old)s to %(new)s")),
    "currency": Action("venue.new_currency", _("the currency, from %(old)s to %(new)s")),
    "locale": Action("venue.new_locale", _("how dates are written, from %(old)s to %(new)s")),
}
# These keep no value. A club's address is someone's home.
NEW_SETTING = {
    "address": Action("venue.new_address", _("the street address")),
    "accent": Action("venue.new_accent", _("the color")),
    "logo": Action("venue.new_logo", _("the logo")),
    "cover": Action("venue.new_cover", _("the cover picture")),
    "about": Action("venue.new_about", _("what its page says about it")),
    "announcements": Action("venue.new_announcements", _("the announcements")),
    "phone": Action("venue.new_phone", _("the phone number")),
    "website": Action("venue.new_website", _("the website")),
}
MADE_PRIVATE = Action("venue.made_private", _("it is now a private club"))
MADE_PUBLIC = Action("venue.made_public", _("it is no longer a private club"))
