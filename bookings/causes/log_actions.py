"""Declare what the log records about a cause, its sponsors and the treasurer's entries."""

from django.utils.translation import gettext_lazy as _

from core.audit.actions import Action

CAUSE_SET = Action("cause.set", _("Said that the night is for %(what)s."))
GOAL_SET = Action("cause.goal_set", _("Said that the night is for %(what)s, to raise %(amount)s."))
CAUSE_REMOVED = Action("cause.removed", _("Removed the cause %(what)s."))
SPONSOR_ADDED = Action("sponsor.added", _("Added the sponsor %(what)s."))
SPONSOR_CHANGED = Action("sponsor.changed", _("Changed the sponsor %(what)s."))
SPONSOR_REMOVED = Action("sponsor.removed", _("Removed the sponsor %(what)s."))
INCOME_ADDED = Action("ledger.income", _("Added income of %(amount)s: %(reason)s"))
EXPENSE_ADDED = Action("ledger.expense", _("Added an expense of %(amount)s: %(reason)s"))
INCOME_UNDONE = Action("ledger.income_undone", _("Undid income of %(amount)s: %(reason)s"))
EXPENSE_UNDONE = Action("ledger.expense_undone", _("Undid an expense of %(amount)s: %(reason)s"))
