"""These routes lead to a venue's public page and to the pages that manage it."""

from django.urls import path

from core.venues.views import log, public_page, staff, tokens, unsubscribe, venue

urlpatterns = [
    path("v/<slug:slug>/", venue.venue_page, name="venue"),
    path("manage/", venue.manage, name="manage"),
    path("manage/tokens/", tokens.tokens, name="tokens"),
    path("manage/new/", venue.new_venue, name="new_venue"),
    path("manage/v/<slug:slug>/", venue.manage_venue, name="manage_venue"),
    path("manage/v/<slug:slug>/edit/", venue.edit_venue, name="edit_venue"),
    path("manage/v/<slug:slug>/page/", public_page.edit_public_page, name="edit_public_page"),
    path("manage/v/<slug:slug>/staff/", staff.staff, name="venue_staff"),
    path("manage/v/<slug:slug>/log/", log.audit_log, name="audit_log"),
    path("unsubscribe/<str:token>/", unsubscribe.unsubscribe, name="unsubscribe"),
    path("manage/v/<slug:slug>/retry/", venue.retry_jobs, name="retry_jobs"),
]
