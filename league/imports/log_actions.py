"""Declare what the log says about imported results."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from core.audit.actions import Action

IMPORTED = Action("results.imported", _("Imported results at %(venue)s. Nights: %(count)s."))
TAKEN_BACK = Action("results.taken_back", _("Took back an import at %(venue)s. Nights: %(count)s."))
NIGHTS_KEPT = Action(
    "results.nights_kept",
    _("Kept the imported nights of %(days)s, which have money or play on record."),
)
CORRECTIONS_DROPPED = Action(
    "results.corrections_dropped",
    ngettext_lazy(
        "Dropped %(count)s later change along with that import.",
        "Dropped %(count)s later changes along with that import.",
        "count",
    ),
)
