"""Route the API's requests about bookings, the door and messages."""

from django.urls import path

from bookings.reservations.api import bookings, door, messages, takings

EVENT, BOOKING = "events/<uuid:event_id>/", "bookings/<uuid:booking_id>/"
urlpatterns = [
    path(f"{EVENT}bookings/", bookings.EventBookings.as_view()),
    path(f"{EVENT}suspects/", bookings.Suspects.as_view()),
    path(BOOKING, bookings.OneBooking.as_view()),
    path(f"{BOOKING}accept/", bookings.Accept.as_view()),
    path(f"{BOOKING}cancel/", bookings.Cancel.as_view()),
    path(f"{BOOKING}restore/", bookings.Restore.as_view()),
    path(f"{BOOKING}seat/", bookings.SeatNow.as_view()),
    path(f"{BOOKING}check-in/", bookings.CheckIn.as_view()),
    path(f"{BOOKING}give-back/", bookings.GiveBack.as_view()),
    path(f"{BOOKING}takings/", takings.Takings.as_view()),
    path(f"{BOOKING}takings/<uuid:taking_id>/undo/", takings.UndoTaking.as_view()),
    path("tickets/<uuid:ticket_id>/", door.OneTicket.as_view()),
    path(f"{EVENT}door/", door.Door.as_view()),
    path(f"{EVENT}check-in/", door.CheckEveryoneIn.as_view()),
    path(f"{EVENT}walk-ins/", door.WalkIns.as_view()),
    path(f"{EVENT}messages/", messages.Messages.as_view()),
]
