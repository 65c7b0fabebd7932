"""Route the home page, the calendar feeds and the staff's pages about events."""

from django.urls import path

from bookings.events.views import public, sharing, staff

urlpatterns = [
    path("", public.home, name="home"),
    path("calendar.ics", public.site_feed, name="site_feed"),
    path("v/<slug:slug>/calendar.ics", public.venue_feed, name="venue_feed"),
    path("v/<slug:slug>/embed/", public.embed, name="venue_embed"),
    path("e/<uuid:event_id>/calendar.ics", public.event_calendar, name="event_calendar"),
    path("e/<uuid:event_id>/preview.jpg", sharing.preview_picture, name="event_preview"),
    path("n/<slug:code>/", sharing.short_address, name="short_event"),
    path("manage/v/<slug:slug>/share/", staff.spread_the_word, name="spread_the_word"),
    path("manage/e/<uuid:event_id>/copy/", staff.copy, name="copy_event"),
    path("manage/e/<uuid:event_id>/cancel/", staff.cancel, name="cancel_event"),
    path("manage/e/<uuid:event_id>/restore/", staff.restore, name="restore_event"),
    path("manage/e/<uuid:event_id>/poster/", staff.poster, name="poster"),
    path("manage/series/<uuid:series_id>/", staff.series, name="series"),
]
