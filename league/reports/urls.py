from django.urls import path

from league.reports import views

urlpatterns = [
    path("manage/v/<slug:slug>/report/", views.report, name="report"),
    path("manage/v/<slug:slug>/report.<slug:kind>", views.export, name="export_report"),
]
