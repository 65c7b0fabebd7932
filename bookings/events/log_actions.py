"""Declare what the log records of events, series and invitations."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from core.audit.actions import Action

NIGHT = Action("event.night", _("“%(title)s” on %(day)s"))

PLANNED = Action("event.planned", _("Planned %(night)s."))
COPIED = Action("event.copied", _("Copied %(night)s to %(day)s."))
CHANGED = Action("event.changed", _("Changed %(night)s: %(changes)s."))
CANCELLED = Action("event.cancelled", _("Canceled %(night)s."))
RESTORED = Action("event.restored", _("Put %(night)s back on."))
SERIES_STARTED = Action(
    "series.started",
    ngettext_lazy(
        "Made %(night)s repeat, with %(count)s date.",
        "Made %(night)s repeat, with %(count)s dates.",
        "count",
    ),
)
SERIES_CHANGED = Action(
    "series.changed",
    ngettext_lazy(
        "Changed the series from %(night)s, %(count)s date in all: %(changes)s.",
        "Changed the series from %(night)s, %(count)s dates in all: %(changes)s.",
        "count",
    ),
)
SERIES_CANCELLED = Action(
    "series.cancelled",
    ngettext_lazy(
        "Ended the series from %(night)s, and canceled %(count)s date.",
        "Ended the series from %(night)s, and canceled %(count)s dates.",
        "count",
    ),
)
SERIES_RESTORED = Action(
    "series.restored",
    ngettext_lazy(
        "Put the series back on from %(night)s, with %(count)s date.",
        "Put the series back on from %(night)s, with %(count)s dates.",
        "count",
    ),
)
INVITED = Action(
    "invitation.made",
    ngettext_lazy(
        "Invited %(count)s person to %(night)s.", "Invited %(count)s people to %(night)s.", "count"
    ),
)
INVITATION_WITHDRAWN = Action("invitation.withdrawn", _("Withdrew an invitation to %(night)s."))

# These keep the old value and the new, by the name of the plan's field.
NEW_VALUE = {
    "title": Action("event.new_title", _("the title, from “%(old)s” to “%(new)s”")),
    "starts_at": Action("event.new_start", _("the start, from %(old)s to %(new)s")),
    "seats": Action("event.new_seats", _("the seats, from %(old)s to %(new)s")),
    "price": Action("event.new_price", _("the price, from %(old)s to %(new)s")),
    "currency": Action("event.new_currency", _("the currency, from %(old)s to %(new)s")),
    "largest_party": Action("event.new_party", _("the largest party, from %(old)s to %(new)s")),
}
# These keep no value. An address can be someone's home.
NEW_SETTING = {
    "description": Action("event.new_description", _("the description")),
    "theme": Action("event.new_theme", _("the theme")),
    "decor": Action("event.new_decor", _("the decorations")),
    "doors_minutes": Action("event.new_doors", _("when the doors open")),
    "length_minutes": Action("event.new_length", _("when it ends")),
    "picture": Action("event.new_picture", _("the picture")),
    "address": Action("event.new_address", _("the address")),
    "min_age": Action("event.new_min_age", _("the youngest age")),
    "visibility": Action("event.new_visibility", _("who can see it")),
    "booking_opens_at": Action("event.new_opening", _("when booking opens")),
    "booking_closes_at": Action("event.new_closing", _("when booking closes")),
    "booking_url": Action("event.new_booking_url", _("where it is booked")),
    "questions": Action("event.new_questions", _("the questions")),
    "question_options": Action("event.new_question_options", _("how the questions are asked")),
    "entry": Action("event.new_entry", _("how it is paid")),
    "pay_url": Action("event.new_pay_url", _("the link where people pay")),
}
PUBLISHED = Action("event.published", _("it is now published"))
UNPUBLISHED = Action("event.unpublished", _("it is now a draft"))
NEW_PATTERN = Action("series.new_pattern", _("how it repeats"))
