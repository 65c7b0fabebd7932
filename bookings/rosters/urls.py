from django.urls import path

from bookings.rosters import invitation_views, views

urlpatterns = [
    path("manage/e/<uuid:event_id>/import/", views.choose_list, name="import_guests"),
    path("manage/e/<uuid:event_id>/import/<uuid:upload_id>/", views.preview, name="preview_guests"),
    path("manage/e/<uuid:event_id>/invitations/", invitation_views.invitations, name="invitations"),
]
