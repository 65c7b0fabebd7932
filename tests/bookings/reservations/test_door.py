from bookings.events.capacity import filling
from bookings.reservations.booking import Party, book
from bookings.reservations.checkin import arrived, guest_list


def test_checking_in_is_harmless_twice_and_can_be_undone(cast):
    event = cast.event(booked=2)
    path = f"/manage/ticket/{guest_list(event).first().pk}/check-in/"
    counts = []
    for fields in ({}, {}, {"undo": ""}):
        cast.host.browser.post(path, fields)
        counts.append(arrived(event).count())
    assert counts == [1, 1, 0]


def test_everyone_at_once(cast):
    event, other = cast.event(booked=3), cast.event(booked=1)
    cast.host.browser.post(f"/manage/e/{event.pk}/check-in/")
    assert (arrived(event).count(), arrived(other).count()) == (3, 0)


def test_cancelling_frees_the_seats_once(cast):
    event = cast.event(booked=2)
    ticket = guest_list(event).first()
    for _ in range(2):
        assert (
            cast.host.post(f"bookings/{ticket.booking_id}/cancel/").json()["status"] == "cancelled"
        )
    assert filling(event).left == 11
    assert "was cancelled" in cast.nobody.browser.get(ticket.get_absolute_url()).text
    assert cast.host.post(f"bookings/{ticket.booking_id}/check-in/").status_code == 409


def test_a_cancellation_is_undone_only_while_its_seat_is_free(cast):
    event = cast.event(seats=1, booked=1)
    path = f"/manage/booking/{event.bookings.get().pk}/cancel/"
    cast.host.browser.post(path)
    cast.host.browser.post(path, {"undo": ""})
    assert filling(event).taken == 1
    cast.host.browser.post(path)
    book(event, Party("Bo", "bo@example.com"))
    assert "this night is full" in cast.host.browser.post(path, {"undo": ""}, follow=True).text
    assert filling(event).taken == 1
