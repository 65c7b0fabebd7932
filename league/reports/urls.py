"""These routes lead to a venue's report, an event's ledger and report, and their downloads."""

from django.urls import path

from league.reports.views import ledger, morning_after, report, treasurer

urlpatterns = [
    path("manage/v/<slug:slug>/report/", report.report, name="report"),
    path("manage/v/<slug:slug>/report.<slug:kind>", report.export, name="export_report"),
    path("manage/e/<uuid:event_id>/summary/", morning_after.summary, name="morning_after"),
    path("manage/e/<uuid:event_id>/money/", ledger.ledger, name="ledger"),
    path("manage/e/<uuid:event_id>/money.<slug:kind>", ledger.export, name="export_ledger"),
    path("manage/e/<uuid:event_id>/raised/", treasurer.report, name="benefit_report"),
    path("manage/e/<uuid:event_id>/raised.<slug:kind>", treasurer.export, name="export_raised"),
]
