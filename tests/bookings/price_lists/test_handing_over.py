"""Test that a gift stays its giver's when she hands her seat to a substitute."""

import pytest

from bookings.door.cash_boxes import contents_of_boxes
from bookings.reservations.booking import cancel, reinstate
from bookings.reservations.models import Status
from bookings.reservations.party_changes import hand_over
from bookings.reservations.takings import correct_method, give_back, undo_taking
from tests.bookings.price_lists.benefit import now


def hands_over(booking):
    """Hand the seat to Bo, and return the supporters."""
    hand_over(booking.own_ticket, "Bo", "bo@example.com")
    return list(booking.event.bookings.filter(status=Status.SUPPORTER))


def money(booking):
    booking = now(booking)
    held = sum(each.amount for each in booking.takings.all())
    return booking.name, booking.total, held, booking.owed, booking.to_give_back


@pytest.mark.parametrize("for_the_gift", [0, 2000, 10000])
def test_a_gift_stays_hers_with_what_she_paid_for_it(benefit, for_the_gift):
    ana = benefit.books(ticket=benefit.regular, dinners=1, gift=10000)
    benefit.takes(ana, 4200 + for_the_gift)
    (giver,) = hands_over(ana)
    assert money(ana) == ("Bo", 4200, 4200, 0, 0)
    assert money(giver) == ("Ana", 10000, for_the_gift, 10000 - for_the_gift, 0)


@pytest.mark.parametrize("paid_again", [0, 2000, 10000])
def test_a_gift_stays_hers_after_its_money_was_given_back(benefit, paid_again):
    ana = benefit.books(ticket=benefit.regular, dinners=1, gift=10000)
    benefit.takes(ana, 14200)
    give_back(cancel(now(ana)))
    reinstate(now(ana))
    benefit.takes(ana, 4200 + paid_again)
    (giver,) = hands_over(now(ana))
    assert money(ana) == ("Bo", 4200, 4200, 0, 0)
    assert money(giver) == ("Ana", 10000, paid_again, 10000 - paid_again, 0)


def test_no_cash_box_changes(benefit):
    ana = benefit.books(ticket=benefit.regular, gift=10000)
    benefit.takes(ana, 5000)
    correct_method(benefit.takes(ana, 8000), "check")
    before = [(each.cash, each.checks) for each in contents_of_boxes(benefit.event)]
    (giver,) = hands_over(ana)
    assert [(each.cash, each.checks) for each in contents_of_boxes(benefit.event)] == before
    assert list(giver.takings.values_list("method", "amount")) == [("cash", 2000), ("check", 8000)]


def test_the_rest_of_the_payment_can_still_be_undone(benefit):
    ana = benefit.books(ticket=benefit.regular, dinners=1, gift=10000)
    taking = benefit.takes(ana, 14200)
    (giver,) = hands_over(ana)
    undo_taking(taking)
    assert money(ana) == ("Bo", 4200, 0, 4200, 0)
    assert money(giver) == ("Ana", 10000, 10000, 0, 0)


def test_someone_with_no_gift_does_not_become_a_supporter(benefit):
    assert hands_over(benefit.books(dinners=1)) == []


def test_she_is_told_what_goes_with_her_seat_and_can_find_her_gift(cast, benefit):
    ana = benefit.books(dinners=1, gift=10000)
    link = ana.get_absolute_url()
    page = cast.nobody.sees(f"{link}change/")
    assert "into her name too: 1 × Dinner." in page
    assert "Your gift stays in your name" in page
    (giver,) = hands_over(ana)
    assert giver.get_absolute_url() in cast.nobody.sees(link)
