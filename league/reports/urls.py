"""These routes lead to a venue's report, an event's ledger and their downloads."""

from django.urls import path

from league.reports.views import ledger, report

urlpatterns = [
    path("manage/v/<slug:slug>/report/", report.report, name="report"),
    path("manage/v/<slug:slug>/report.<slug:kind>", report.export, name="export_report"),
    path("manage/e/<uuid:event_id>/money/", ledger.ledger, name="ledger"),
    path("manage/e/<uuid:event_id>/money.<slug:kind>", ledger.export, name="export_ledger"),
]
