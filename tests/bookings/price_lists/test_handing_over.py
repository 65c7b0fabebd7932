"""Test that a gift stays its giver's when she hands her seat to a substitute."""

import re
from uuid import uuid4

import pytest

from bookings.door.cash_boxes import contents_of_boxes
from bookings.door.history import steps_of
from bookings.reservations.booking import cancel, reinstate
from bookings.reservations.gifts import keep_as_gift_from
from bookings.reservations.models import Status
from bookings.reservations.party_changes import hand_over
from bookings.reservations.sales import keep_as_gift, reduce_purchase, sell
from bookings.reservations.takings import correct_method, earlier_payers, give_back, undo_taking
from league.history.erasure_preview import before_erasing
from league.reports.ledger import ledger_of
from league.reports.treasurer import report_of
from tests.bookings.door.desks import words
from tests.bookings.price_lists.benefit import now
from tests.league.scenes import signed_in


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


def bill_path(booking):
    return f"/manage/e/{booking.event_id}/bills/{booking.pk}/"


def thanked(benefit):
    return [(each.name, each.amount) for each in report_of(benefit.event).givers]


def test_a_payment_that_is_corrected_afterward_is_still_the_first_bookers(benefit):
    taking = benefit.takes(ana := benefit.books(ticket=benefit.regular), 3000)
    hands_over(ana)
    correct_method(taking, "check")
    correct_method(taking, "other")
    assert {each.name for each in ledger_of(benefit.event).lines} == {"Ana"}
    assert [str(each) for each in earlier_payers(now(ana))] == ["Ana"]
    undo_taking(taking)
    assert earlier_payers(now(ana)) == []


@pytest.mark.parametrize("on_the_givers_bill", [False, True])
def test_one_check_for_a_seat_and_a_gift_is_corrected_as_a_whole(benefit, on_the_givers_bill):
    ana = benefit.books(ticket=benefit.regular, gift=2000)
    taking = benefit.takes(ana, 5000)
    (giver,) = hands_over(ana)
    part = giver.takings.get() if on_the_givers_bill else taking
    for method, held in (("check", (0, 5000)), ("check", (0, 5000)), ("cash", (5000, 0))):
        correct_method(part, method)
        assert [(each.cash, each.checks) for each in contents_of_boxes(benefit.event)] == [held]
    assert (money(ana), money(giver)) == (("Bo", 3000, 3000, 0, 0), ("Ana", 2000, 2000, 0, 0))


def test_each_bill_shows_its_own_part_of_a_payment_and_names_the_other(cast, benefit):
    ana = benefit.books(ticket=benefit.regular, gift=2000)
    taking = benefit.takes(ana, 5000)
    sell(ana, benefit.order(gift=700), id=uuid4(), paid_by="cash")
    (giver,) = hands_over(ana)
    hers, theirs = (words(cast.manager.sees(bill_path(each))) for each in (giver, ana))
    assert "$30 · Cash The rest of this payment is on Ana’s bill" in theirs
    assert "$50" not in theirs
    assert "$7" not in theirs
    assert "$20 · Cash The rest of this payment is on Bo’s bill" in hers
    assert "undone" not in " ".join(each.what for each in ledger_of(benefit.event).lines)
    assert "Was this $30 never paid?" in cast.manager.sends(bill_path(ana), undo=taking.uid)
    assert money(ana) == ("Bo", 3000, 3000, 0, 0)
    cast.manager.confirms(bill_path(ana), undo=taking.uid)
    assert (money(ana), money(giver)) == (("Bo", 3000, 0, 3000, 0), ("Ana", 2700, 2700, 0, 0))


@pytest.mark.parametrize("was_for_dinner", [False, True])
def test_a_gift_of_spare_money_goes_with_her_and_stays_in_its_box(cast, benefit, was_for_dinner):
    ana = benefit.books(ticket=benefit.regular, dinners=int(was_for_dinner))
    benefit.takes(ana, 1000)
    benefit.takes(ana, 3200, "check")
    for dinner in ana.purchases.all():
        reduce_purchase(dinner)
    keep_as_gift(ana, 1200, id=uuid4(), by=cast.host.user)
    (giver,) = hands_over(ana)
    assert (money(ana), money(giver)) == (("Bo", 3000, 3000, 0, 0), ("Ana", 1200, 1200, 0, 0))
    assert [(e.cash, e.checks) for e in contents_of_boxes(benefit.event)] == [(1000, 3200)]
    assert giver.takings.get().method == "check"
    assert thanked(benefit) == [("Ana", 1200)]


def test_keeping_spare_money_as_a_gift_is_undone_in_one_tap(cast, benefit):
    benefit.takes(ana := benefit.books(ticket=benefit.regular), 5000, "check")
    keep_as_gift(ana, 2000, id=(id := uuid4()), by=cast.host.user)
    assert len(steps_of(ana)) == 2
    cast.manager.sends(bill_path(ana), undo=id)
    assert money(ana) == ("Ana", 3000, 5000, 0, 2000)
    assert steps_of(ana)[id].is_undone


@pytest.mark.parametrize("name", ["Ana", "Bo"])
def test_staff_say_whose_gift_the_spare_money_is_after_a_hand_over(cast, benefit, name):
    benefit.takes(ana := benefit.books(ticket=benefit.regular), 5000, "check")
    link = ana.get_absolute_url()
    hands_over(ana)
    forms = cast.manager.sees(bill_path(ana)).split("<form")
    (form,) = (each for each in forms if f"Keep $20 as a gift from {name}" in words(each))
    fields = dict(re.findall(r'name="(\w+)"\s+value="([^"]+)"', form))
    for _repeat in range(2):
        cast.manager.sends(bill_path(ana), fields)
    page = words(cast.manager.sees(bill_path(ana)))
    assert thanked(benefit) == [(name, 2000)]
    ledger = ledger_of(benefit.event).lines
    said_of_bo = [
        "spare money" in page,
        "Your gift" in cast.nobody.sees(f"{now(ana).get_absolute_url()}receipt/"),
        any(each.name == "Bo" for each in ledger),
    ]
    assert said_of_bo == [name == "Bo"] * 3
    assert ("See my gift" in cast.nobody.sees(link)) is (name == "Ana")


def test_undoing_the_first_bookers_gift_leaves_her_money_to_be_given_back(cast, benefit):
    benefit.takes(ana := benefit.books(ticket=benefit.regular), 5000, "check")
    hands_over(ana)
    giver = keep_as_gift_from(ana.former_bookers.get(), 2000, id=uuid4(), by=cast.host.user)
    gift, payment = steps_of(giver)
    assert "Was this $20 never paid?" in cast.manager.sends(bill_path(giver), undo=payment)
    assert "Give back $20 in cash" in cast.manager.sends(bill_path(giver), undo=gift)
    assert (money(ana), money(giver)) == (("Bo", 3000, 3000, 0, 0), ("Ana", 0, 2000, 0, 2000))
    assert [(each.cash, each.checks) for each in contents_of_boxes(benefit.event)] == [(0, 5000)]


def test_a_substitute_who_erases_her_data_is_not_told_that_the_money_is_hers(benefit):
    benefit.takes(ana := benefit.books(ticket=benefit.regular), 3000)
    hands_over(ana)
    said = " ".join(before_erasing(signed_in("bo@example.com").user).effects)
    assert "holds $30 from a booking that someone handed to you" in said
