"""Test taking any amount, selling at the door, and undoing both."""

from uuid import uuid4

import pytest

from bookings.reservations import checkin, sales
from bookings.reservations.bills import bill_of
from bookings.reservations.booking import book, cancel, reinstate, seat_now
from bookings.reservations.party import Party
from bookings.reservations.takings import give_back, take_money, undo_taking
from core.refusal import Refused
from league.reports.ledger import ledger_of
from tests.bookings.price_lists.benefit import now


def dues(booking):
    return [each.due for each in bill_of(now(booking))]


def test_a_part_payment_covers_seats_then_extras_then_chances_then_the_gift(benefit):
    ana = benefit.books(people=2, dinners=1, chances=2, gift=10000)
    steps = []
    for amount in (3000, 2500, 1400, 300, 10000):
        benefit.takes(ana, amount)
        steps.append((dues(ana), benefit.chances_in_the_draw(), benefit.pot()))
    assert steps == [
        ([2000, 1200, 1000, 10000], 0, 0),
        ([0, 700, 1000, 10000], 0, 0),
        ([0, 0, 300, 10000], 3, 700),
        ([0, 0, 0, 10000], 6, 1000),
        ([0, 0, 0, 0], 6, 1000),
    ]


def test_an_earlier_payment_can_be_undone_once_after_later_ones(benefit):
    ana = benefit.books(chances=1)
    check = benefit.takes(ana, 1000, "check")
    benefit.takes(ana, 2000)
    for _tap in "12":
        undo_taking(check)
    assert dues(ana) == [1000, 0]
    assert now(ana).own_ticket.paid is None
    assert (ledger_of(benefit.event).net, ledger_of(benefit.event).cash_box) == (2000, 2000)


def test_undoing_a_seat_and_then_the_rest_undoes_the_taking_once(benefit):
    ana = benefit.books(people=2, dinners=1)
    taking = benefit.takes(ana, 6200)
    checkin.mark_unpaid(ana.tickets.filter(position=1))
    assert dues(ana) == [2500, 0]
    for _tap in "12":
        undo_taking(taking)
    assert [each.amount for each in ana.takings.all()] == [6200, -2500, -3700]
    assert dues(ana) == [5000, 1200]


def test_what_is_sold_and_paid_at_once_pays_for_itself(benefit):
    ana, sale = benefit.books(), uuid4()
    for _tap in "12":
        sales.sell(ana, benefit.order(chances=2), id=sale, paid_by="cash")
    sales.sell(ana, benefit.order(dinners=1), id=uuid4())
    assert (dues(ana), benefit.chances_in_the_draw()) == ([2500, 1200, 0], 6)
    for _tap in "12":
        sales.undo_sale(ana, sale)
    assert (dues(ana), benefit.pot(), ledger_of(benefit.event).net) == ([2500, 1200], 0, 0)


def test_too_much_is_given_back_or_kept_as_a_gift(benefit):
    ana, host = benefit.books(), benefit.cast.host.user
    taking = benefit.takes(ana, 3000)
    assert (now(ana).owed, now(ana).to_give_back) == (0, 500)
    sales.keep_as_gift(ana, 500, id=uuid4(), by=host)
    assert (now(ana).total, now(ana).owed, now(ana).to_give_back) == (3000, 0, 0)
    with pytest.raises(Refused, match="Undo that step first"):
        undo_taking(taking)
    sales.reduce_purchase(ana.purchases.get())
    assert give_back(ana).amount == -500
    assert checkin.door_figures(benefit.event).takings == 2500


def test_a_canceled_party_leaves_the_draw_and_pays_again_once_it_has_its_money_back(benefit):
    ana = benefit.books(chances=1)
    benefit.takes(ana, 3000)
    cancel(ana)
    assert (benefit.chances_in_the_draw(), benefit.pot(), now(ana).to_give_back) == (0, 0, 3000)
    with pytest.raises(Refused, match="no longer has a seat"):
        benefit.takes(ana, 100)
    give_back(ana)
    reinstate(ana)
    assert (dues(ana), benefit.chances_in_the_draw()) == ([2500, 500], 0)


def test_a_supporter_takes_no_seat(benefit):
    id, event = uuid4(), benefit.event
    for _tap in "12":
        zoe = sales.add_supporter(event, "Zoe", id=id)
    sales.sell(zoe, benefit.order(chances=1, gift=5000), id=uuid4())
    sales.give_chances(zoe, benefit.raffle, 2, id=uuid4())
    benefit.takes(zoe, 500)
    figures = checkin.door_figures(event)
    assert (figures.booked, figures.owed, benefit.chances_in_the_draw()) == (0, 5000, 5)
    assert benefit.cast.host.get(f"events/{event.pk}/bookings/").json()["results"] == []
    with pytest.raises(Refused, match="did not ask for a seat"):
        seat_now(zoe)


def test_a_night_with_one_price_takes_part_payments_too(cast):
    event = cast.event(entry="door", price=1000)
    ana, id = book(event, Party("Ana", "", ("Bo",)), by_staff=True), uuid4()
    take_money(ana, 1500, "check", id=id)
    assert [each.paid for each in ana.tickets.all()] == [1000, None]
    with pytest.raises(Refused, match="another payment"):
        take_money(ana, 500, "check", id=id)
    checkin.mark_paid(ana.tickets.all())
    assert [each.amount for each in ana.takings.all()] == [1500, 500]
    assert [each.paid for each in ana.tickets.all()] == [1000, 1000]
