"""This route leads to a venue's audit log."""

from django.urls import path

from operations.audit.views import audit_log

urlpatterns = [path("manage/v/<slug:slug>/log/", audit_log, name="audit_log")]
