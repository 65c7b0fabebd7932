"""Route the pages for booking, tickets and the door."""

from django.urls import path

from bookings.reservations.views import bookings, change, door, event, order, staff_messages, ticket

urlpatterns = [
    path("e/<uuid:event_id>/", event.event_page, name="event"),
    path("tickets/", event.lost_ticket, name="lost_ticket"),
    path("ticket/<slug:key>/", ticket.ticket_page, name="ticket"),
    path("ticket/<slug:key>/calendar.ics", ticket.ticket_calendar, name="ticket_calendar"),
    path("ticket/<slug:key>/answer/", ticket.answer, name="answer"),
    path("ticket/<slug:key>/going/", ticket.going, name="show_as_going"),
    path("ticket/<slug:key>/change/", change.change, name="change_booking"),
    path("ticket/<slug:key>/order/", order.change_order, name="change_order"),
    path("ticket/<slug:key>/answers/", order.answers, name="ticket_answers"),
    path("ticket/<slug:key>/receipt/", order.door_receipt, name="door_receipt"),
    path("manage/e/<uuid:event_id>/", door.manage_event, name="manage_event"),
    path("manage/e/<uuid:event_id>/door/", door.door_updates, name="door"),
    path("manage/e/<uuid:event_id>/walk-in/", door.walk_in, name="walk_in"),
    path("manage/e/<uuid:event_id>/check-in/", door.check_in_everyone, name="check_in_all"),
    path("manage/e/<uuid:event_id>/bookings/", bookings.bookings, name="bookings"),
    path("manage/e/<uuid:event_id>/bookings/new/", bookings.take_booking, name="take_booking"),
    path(
        "manage/e/<uuid:event_id>/bookings/clear/", bookings.clear_bookings, name="clear_bookings"
    ),
    path("manage/e/<uuid:event_id>/guests.<slug:kind>", bookings.export, name="export_guests"),
    path("manage/e/<uuid:event_id>/write/", staff_messages.write, name="write"),
    path("manage/booking/<uuid:booking_id>/", bookings.booking_step, name="booking_step"),
]
