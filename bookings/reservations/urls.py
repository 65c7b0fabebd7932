from django.urls import path

from bookings.reservations import door_views, views

urlpatterns = [
    path("e/<uuid:event_id>/", views.event_page, name="event"),
    path("ticket/<slug:key>/", views.ticket_page, name="ticket"),
    path("manage/e/<uuid:event_id>/", door_views.manage_event, name="manage_event"),
    path("manage/e/<uuid:event_id>/check-in/", door_views.check_in_everyone, name="check_in_all"),
    path("manage/ticket/<uuid:ticket_id>/check-in/", door_views.check_in_ticket, name="check_in"),
    path(
        "manage/booking/<uuid:booking_id>/cancel/", door_views.cancel_booking, name="cancel_booking"
    ),
]
