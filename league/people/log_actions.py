"""Declare what the log says about merges and claims."""

from django.utils.translation import gettext_lazy as _

from core.audit.actions import Action

AT_VENUE = Action("people.at_venue", _("%(name)s (%(venue)s)"))
MERGED = Action("people.merged", _("Merged %(other)s into %(keep)s."))
MERGE_UNDONE = Action("people.merge_undone", _("Undid the merge of %(other)s into %(keep)s."))
KEPT_APART = Action("people.kept_apart", _("Marked %(one)s and %(other)s as two people."))
CLAIM_APPROVED = Action("claim.approved", _("Gave %(claimer)s the nights of %(names)s."))
CLAIM_REFUSED = Action("claim.refused", _("Refused a claim by %(claimer)s."))
CLAIM_TAKEN_BACK = Action(
    "claim.taken_back", _("Took the nights of %(names)s back from %(claimer)s.")
)
