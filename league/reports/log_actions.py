"""Declare what the log says about downloading a report or a ledger."""

from django.utils.translation import gettext_lazy as _

from core.audit.actions import Action

LEDGER_DOWNLOADED = Action("reports.ledger_downloaded", _("Downloaded the ledger."))
FIGURES_DOWNLOADED = Action("reports.figures_downloaded", _("Downloaded the reports."))
TREASURERS_REPORT_DOWNLOADED = Action(
    "reports.treasurers_report_downloaded", _("Downloaded the treasurer’s report.")
)
