"""Route the pages of a benefit's door. A volunteer's link opens only those under `door/`."""

from django.urls import path

from bookings.door.access import for_a_volunteer, for_staff
from bookings.door.views import bill, cash_boxes, guest_list, scanning, volunteers
from bookings.reservations.views.door import updates_at, walk_in_at
from core.double_taps.middleware import handles_repeats

STAFF, HERS = "manage/e/<uuid:event_id>/", "door/<slug:key>/"
BILL = "bills/<uuid:booking_id>/"

urlpatterns = [
    path(STAFF + BILL, for_staff(bill.bill), name="door_bill"),
    path(f"{STAFF}bills/new/", for_staff(bill.supporter), name="door_supporter"),
    path(f"{STAFF}scan/", handles_repeats(for_staff(scanning.scan)), name="door_scan"),
    path(f"{STAFF}volunteers/", volunteers.volunteers, name="volunteers"),
    path(f"{STAFF}volunteers/<uuid:volunteer_id>/", volunteers.volunteer, name="volunteer"),
    path(f"{STAFF}cash-boxes/", cash_boxes.cash_boxes, name="cash_boxes"),
    path(f"{STAFF}cash-boxes/<uuid:box_id>/", cash_boxes.cash_box, name="cash_box"),
    path(HERS, for_a_volunteer(guest_list.volunteer_door), name="volunteer_door"),
    path(f"{HERS}steps/", handles_repeats(for_a_volunteer(updates_at)), name="volunteer_steps"),
    path(f"{HERS}walk-in/", for_a_volunteer(walk_in_at), name="volunteer_walk_in"),
    path(HERS + BILL, for_a_volunteer(bill.bill), name="volunteer_bill"),
    path(f"{HERS}bills/new/", for_a_volunteer(bill.supporter), name="volunteer_supporter"),
    path(f"{HERS}scan/", handles_repeats(for_a_volunteer(scanning.scan)), name="volunteer_scan"),
    path(f"{HERS}taken/", for_a_volunteer(guest_list.her_takings), name="volunteer_takings"),
]
