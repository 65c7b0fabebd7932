"""Test what a list's preview says about those whom the door will ask to pay."""

from django.core.files.uploadedfile import SimpleUploadedFile

from bookings.reservations.checkin import guest_list
from tests.bookings.rosters.scenes import send

LIST = "Name,Qty,Paid\nMae Holt,1,yes\nJo Park,2,no\nPia Lund,1,"
SWITCH = "Everyone has paid elsewhere"


def preview(cast, event, text, query=""):
    file = SimpleUploadedFile("list.csv", text.encode())
    link = cast.host.browser.post(f"/manage/e/{event.pk}/import/", {"file": file})["Location"]
    return cast.host.sees(link + query)


def test_rows_that_say_no_count_among_those_whom_the_door_will_ask(cast):
    event = cast.event(entry="door", price=500)
    assert "The door will ask 3 people" in preview(cast, event, LIST)
    assert "The door will ask 2 people" in preview(cast, event, LIST, "?paid=on")
    assert SWITCH not in preview(cast, event, LIST + "no")


def test_a_host_who_forgot_that_everyone_has_paid_can_say_so_on_importing_again(cast):
    event, names = cast.event(entry="door", price=500), "Name\nMae Holt\nJo Park"
    send(cast, event, names)
    page = preview(cast, event, names)
    assert ("The door will ask 2 people" in page, SWITCH in page) == (True, True)
    send(cast, event, names, paid=True)
    assert [each.is_paid_elsewhere for each in guest_list(event)] == [True, True]
