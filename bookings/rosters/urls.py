"""Route the pages for importing a guest list and for invitations."""

from django.urls import path

from bookings.rosters.views import guest_list, invitations

urlpatterns = [
    path("manage/e/<uuid:event_id>/import/", guest_list.choose_list, name="import_guests"),
    path(
        "manage/e/<uuid:event_id>/import/<uuid:upload_id>/",
        guest_list.preview,
        name="preview_guests",
    ),
    path("manage/e/<uuid:event_id>/invitations/", invitations.invitations, name="invitations"),
]
