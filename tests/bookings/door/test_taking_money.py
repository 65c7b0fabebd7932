"""The door shows each party's bill, and takes all of it or any other amount."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from bookings.reservations.booking import cancel
from bookings.reservations.models import Booking, Taking
from tests.bookings.door.desks import words
from tests.bookings.price_lists.benefit import now


def test_a_party_is_listed_with_its_lines_and_its_answers(ana, host, val):
    Booking.objects.update(answers={"Your school?": "Oak Hill"})
    ana.tickets.filter(position=1).update(answers={"Meal?": "Fish"})
    for door in (host, val):
        page = door.sees()
        assert "2 × Early bird $50 1 × Dinner $12 2 × 3 raffle tickets $10 Gift $100" in page
        assert "Your school? Oak Hill Guest of Ana · Meal? Fish" in page
        assert "Take $172 cash" in page


def test_one_tap_takes_it_all_in_cash_and_another_undoes_that(ana, val):
    assert "Took $172 : undo for Ana" in val.takes_all(ana)
    taking = ana.takings.get()
    assert (taking.amount, taking.method, taking.by.label) == (17200, "cash", "Val")
    for _twice in range(2):
        assert "Take $172 cash" in val.taps(no_cash=f"{ana.pk}:{taking.pk}")
    assert [each.amount for each in ana.takings.all()] == [17200, -17200]


def test_her_own_repeat_is_silent_but_a_second_volunteer_is_told(ana, val, wyn):
    tap = {"cash": f"{ana.pk}:17200"}
    val.taps(**tap)
    assert "Nothing was recorded" not in val.taps(**tap)
    assert "Nothing was recorded, because Ana owes nothing now." in wyn.taps(**tap)
    assert ana.takings.count() == 1


def test_an_old_page_cannot_take_another_amount(ana, val, wyn):
    wyn.sells(ana, dinners=1, method="later")
    assert "the amount due is now $184" in val.taps(cash=f"{ana.pk}:17200")
    assert not ana.takings.exists()


def test_a_part_payment_covers_seats_then_extras_then_chances(ana, val):
    page = val.takes(ana, "67", "other")
    assert "Took $67 another way." in page
    assert "$50 paid 1 × Dinner $12 paid 2 × 3 raffle tickets $5 left of $10 Gift $100" in page


def test_a_guest_pays_for_her_own_seat(ana, val):
    val.taps(cash=f"{ana.tickets.last().pk}:2500")
    assert [each.due for each in ana.tickets.all()] == [2500, 0]


@pytest.mark.parametrize("days", [0, 12])
def test_a_check_by_mail_is_recorded_before_or_after_the_night(clock, ana, host, days):
    clock.shift(timedelta(days=days))
    assert "Took $172 by check." in host.takes(ana, "172", "check")
    assert "All paid" in host.sees()


@pytest.mark.parametrize(
    ("method", "rest", "taken", "total", "to_give_back"),
    [
        ("cash", "change:800", 17200, 17200, 0),
        ("check", "gift:800", 18000, 18000, 0),
        ("check", "owed_back:800", 18000, 17200, 800),
    ],
)
def test_too_much_is_asked_about_first(ana, val, method, rest, taken, total, to_give_back):
    assert "That is $8 more than she owes" in val.takes(ana, "180", method)
    assert not ana.takings.exists()
    same = uuid4()
    val.takes(ana, "180", method, rest=rest, id=same)
    assert "recorded already" in val.takes(ana, "180", method, rest=rest, id=same)
    ana = now(ana)
    assert (ana.takings.get().amount, ana.total, ana.to_give_back) == (taken, total, to_give_back)
    step = ana.takings.get().uid
    asks = "Was this $180 never paid?" in val.on_bill(ana, undo=step)
    assert asks is rest.startswith("gift")
    if asks:
        assert now(ana).owed == 0
        val.person.confirms(f"{val.path}bills/{ana.pk}/", undo=step)
    assert (now(ana).owed, now(ana).to_give_back) == (17200, 0)


def test_she_is_asked_again_if_the_excess_has_changed(ana, val, wyn):
    wyn.takes(ana, "100")
    assert "That is $108 more than she owes" in val.takes(ana, "180", rest="gift:800")


def test_spare_money_is_used_kept_or_given_back(ana, val, host):
    val.takes(ana, "200", "check", rest="owed_back:2800")
    assert "The host gives back $28" in val.sees()
    assert "Put $12 of that toward her bill" in val.sells(ana, dinners=1, method="later")
    assert "Keep $16 as a gift" in val.on_bill(ana, use="")
    host.taps(give_back=f"{ana.pk}:1600")
    assert "bill has changed since" in val.on_bill(ana, keep=1600, id=uuid4())
    assert (now(ana).owed, now(ana).to_give_back) == (0, 0)


@pytest.mark.parametrize("amount", ["", "0", "-5", "1.234", "ten", "1e30", "NaN"])
def test_a_bad_amount_records_nothing(ana, val, amount):
    assert "Nothing was recorded." in val.takes(ana, amount)
    assert not Taking.objects.exists()


def test_a_party_that_cancelled_meanwhile_is_not_charged(ana, val, host):
    cancel(ana)
    assert "Ana no longer has a seat" in val.taps(cash=f"{ana.pk}:17200")
    assert "Ana no longer has a seat" in host.takes(ana, "5")
    assert not Taking.objects.exists()


def test_a_scanned_ticket_shows_staff_the_whole_bill(ana, cast):
    assert "Take $172 cash" in words(cast.host.sees(ana.get_absolute_url()))


def test_more_parties_take_no_more_queries(benefit, ana, val):
    def queries():
        with CaptureQueriesContext(connection) as made:
            val.sees()
        return len(made)

    before = queries()
    for name in ("Bo", "Cy", "Di"):
        val.takes_all(benefit.books(name, 4, benefit.table, chances=1))
    assert queries() == before


def test_a_night_with_one_price_keeps_its_door(cast):
    event = cast.event(booked=1, entry="door", price=500)
    page = words(cast.host.sees(f"/manage/e/{event.pk}/"))
    assert "Take $5 from" in page
    assert not any(each in page for each in ("Sell", "Scan tickets", "bill"))


def test_the_button_for_the_whole_bill_never_undoes_a_sale_or_a_check(ana, val):
    val.takes(ana, "172", "check")
    assert "All paid" in val.sees()
    val.sells(ana, dinners=1)
    assert "All paid" in val.sees()


def test_a_promised_gift_is_not_said_to_be_due_from_people_who_are_here(host):
    host.sells(None, gift="50", method="later", name="Sue")
    assert "$0 taken · $50 to collect" in host.sees()
