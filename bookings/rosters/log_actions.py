"""Declare what the log says about importing a guest list."""

from django.utils.translation import gettext_lazy as _

from core.audit.actions import Action

UPLOADED = Action("guest_list.uploaded", _("Uploaded a guest list to look over."))
IMPORTED = Action(
    "guest_list.imported",
    _(
        "Imported a guest list. People added: %(added)s. Bookings changed: %(changed)s. "
        "Bookings canceled: %(cancelled)s. Seats now: %(seats)s."
    ),
)
REMOVED = Action("guest_list.removed", _("The import took people off the guest list: %(count)s."))
