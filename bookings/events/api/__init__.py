"""Route the API's requests about events."""

from django.urls import path

from bookings.events.api import events, invitations, series

EVENT = "events/<uuid:event_id>/"
urlpatterns = [
    path("venues/<slug:slug>/events/", events.VenueEvents.as_view()),
    path(EVENT, events.OneEvent.as_view()),
    path(f"{EVENT}picture/", events.Picture.as_view()),
    path(f"{EVENT}copy/", events.Copy.as_view()),
    path(f"{EVENT}cancel/", events.Cancel.as_view()),
    path(f"{EVENT}restore/", events.Restore.as_view()),
    path("venues/<slug:slug>/series/", series.VenueSeries.as_view()),
    path("series/<uuid:series_id>/", series.OneSeries.as_view()),
    path(f"{EVENT}and-later/", series.AndLater.as_view()),
    path(f"{EVENT}and-later/cancel/", series.CancelAndLater.as_view()),
    path(f"{EVENT}invitations/", invitations.Invitations.as_view()),
    path(f"{EVENT}invitations/<slug:invitation>/", invitations.OneInvitation.as_view()),
]
