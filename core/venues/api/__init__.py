"""These API routes lead to venues and their staff."""

from django.urls import path

from core.venues.api import log, staff, venues

VENUE = "venues/<slug:slug>/"
urlpatterns = [
    path("venues/", venues.Venues.as_view()),
    path(VENUE, venues.OneVenue.as_view()),
    path(f"{VENUE}log/", log.Log.as_view()),
    path(f"{VENUE}logo/", venues.Logo.as_view()),
    path(f"{VENUE}failures/", venues.Failures.as_view()),
    path(f"{VENUE}failures/retry/", venues.Retry.as_view()),
    path(f"{VENUE}staff/", staff.Staff.as_view()),
    path(f"{VENUE}staff/<uuid:user_id>/", staff.OneOfTheStaff.as_view()),
]
