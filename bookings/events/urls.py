from django.urls import path

from bookings.events import staff_views, views

urlpatterns = [
    path("", views.home, name="home"),
    path("calendar.ics", views.site_feed, name="site_feed"),
    path("v/<slug:slug>/calendar.ics", views.venue_feed, name="venue_feed"),
    path("v/<slug:slug>/embed/", views.embed, name="venue_embed"),
    path("e/<uuid:event_id>/calendar.ics", views.event_calendar, name="event_calendar"),
    path("manage/v/<slug:slug>/share/", staff_views.spread_the_word, name="spread_the_word"),
    path("manage/e/<uuid:event_id>/copy/", staff_views.copy, name="copy_event"),
    path("manage/e/<uuid:event_id>/cancel/", staff_views.cancel, name="cancel_event"),
    path("manage/e/<uuid:event_id>/restore/", staff_views.restore, name="restore_event"),
    path("manage/e/<uuid:event_id>/poster/", staff_views.poster, name="poster"),
    path("manage/series/<uuid:series_id>/", staff_views.series, name="series"),
]
