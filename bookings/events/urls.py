from django.urls import path

from bookings.events import views

urlpatterns = [
    path("", views.home, name="home"),
    path("e/<uuid:event_id>/calendar.ics", views.calendar, name="event_calendar"),
]
