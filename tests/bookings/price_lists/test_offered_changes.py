"""Test that the page for changing a booking offers only the steps that would be allowed."""

import re

from bookings.reservations.checkin import check_in

ASK = "Ask the host to give up a seat"


def page(person, booking):
    return person.sees(f"{booking.get_absolute_url()}change/")


def offered(text):
    """Return how many seats can be given up alone, and how many can be checked."""
    return tuple(len(re.findall(f'name="{name}"', text)) for name in ("drop", "ticked"))


def test_someone_who_is_checked_in_is_not_offered_to_cancel_or_hand_over(cast, benefit):
    ana = benefit.books()
    steps = ("Cancel my seat", "Hand her my seat")
    assert all(each in page(cast.nobody, ana) for each in steps)
    check_in(ana.tickets.all())
    text = page(cast.nobody, ana)
    assert not any(each in text for each in steps)
    assert "ask the host if you need to cancel" in text


def test_a_guest_who_is_checked_in_keeps_her_seat_and_the_booking(cast, benefit):
    ana = benefit.books(people=3)
    assert offered(page(cast.nobody, ana)) == (2, 2)
    check_in(ana.tickets.filter(position=1))
    text = page(cast.nobody, ana)
    assert offered(text) == (1, 0)
    assert (ASK in text, "Cancel all" in text, "Hand her my seat" in text) == (True, False, True)


def test_only_staff_are_offered_seats_that_were_paid_for_at_the_door(cast, benefit):
    benefit.takes(ana := benefit.books(people=3, ticket=benefit.regular), 9000)
    assert offered(page(cast.nobody, ana)) == (0, 0)
    assert offered(page(cast.host, ana)) == (2, 2)


def test_a_booker_is_offered_only_whole_tables(cast, benefit):
    ana, bo = benefit.books("Ana", 4, benefit.table), benefit.books("Bo", 8, benefit.table)
    assert offered(page(cast.nobody, ana)) == (0, 0)
    assert offered(page(cast.nobody, bo)) == (0, 7)
    assert offered(page(cast.host, ana)) == (3, 3)
