"""Declare what the log records about price lists."""

from django.utils.translation import gettext_lazy as _

from core.audit.actions import Action

SAVED = Action("price_list.saved", _("Set the price list of %(night)s: %(items)s."))
ITEM = Action("price_list.item", _("%(what)s (%(amount)s)"))
REMOVED = Action("price_list.removed", _("Put %(night)s back to one price."))
