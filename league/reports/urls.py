from django.urls import path

from league.reports import ledger_views, views

urlpatterns = [
    path("manage/v/<slug:slug>/report/", views.report, name="report"),
    path("manage/v/<slug:slug>/report.<slug:kind>", views.export, name="export_report"),
    path("manage/e/<uuid:event_id>/money/", ledger_views.ledger, name="ledger"),
    path("manage/e/<uuid:event_id>/money.<slug:kind>", ledger_views.export, name="export_ledger"),
]
