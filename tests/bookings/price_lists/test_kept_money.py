"""Test that money kept after the cut-off goes toward what is added again, and is told truly."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from bookings.events.planning import cancel_event, restore_event
from bookings.payments import refunding
from bookings.payments.kept_money import kept_for
from bookings.payments.lines import itemized, items_of
from bookings.payments.models import Payment
from bookings.payments.paying_again import count_paying_again
from bookings.payments.wording import money_words
from bookings.reservations import sales
from bookings.reservations.booking import cancel, reinstate
from bookings.reservations.models import Purchase
from bookings.reservations.party_changes import add_seats, drop_guests, hand_over, resize_party
from core.refusal import Refused
from tests.bookings.door.desks import words
from tests.bookings.price_lists.benefit import Benefit, now
from tests.bookings.price_lists.test_cards import pays
from tests.games.pages import Page, agree


@pytest.fixture
def benefit(cast, shop):
    return Benefit(cast, shop.event(40))


def the_cut_off_passes(shop, benefit):
    shop.clock.shift(benefit.event.starts_at - timezone.now() - timedelta(hours=5))


def kept(payment):
    return Payment.objects.get(pk=payment.pk).kept


def test_a_seat_given_up_too_late_is_added_again_for_nothing(shop, benefit):
    payment = pays(shop, ana := benefit.books(people=2, ticket=benefit.regular))
    receipt = items_of(payment)
    the_cut_off_passes(shop, benefit)
    change = f"{ana.get_absolute_url()}change/"
    asked = Page(benefit.cast.nobody, change).press("Give up this seat")
    assert ("$30 is not refunded" in asked, now(ana).seats) == (True, 2)
    agree(asked)
    said = words(benefit.cast.nobody.sees(change))
    assert "The $30 that was not refunded goes toward seats that you add again." in said
    Page(benefit.cast.nobody, change).press("Add a seat")
    assert (now(ana).seats, now(ana).owed, kept(payment), shop.holds()) == (2, 0, 0, 6000)
    assert items_of(payment) == receipt
    assert "Pay $30 a seat" in words(benefit.cast.nobody.sees(change))
    with pytest.raises(Refused, match="pay for them"):
        add_seats(now(ana), [uuid4()])
    resize_party(now(ana), 1)
    assert kept(payment) == 3000
    shop.check_ledger(benefit.event)


def test_she_owes_the_difference_once_the_early_price_has_ended(shop, benefit):
    payment = pays(shop, ana := benefit.books(people=2))
    the_cut_off_passes(shop, benefit)
    resize_party(ana, 1)
    resize_party(now(ana), 2)
    assert (now(ana).owed, kept(payment)) == (500, 0)
    assert pays(shop, now(ana)).amount == 500


@pytest.mark.parametrize("has_price_list", [False, True])
def test_a_seat_that_staff_add_again_is_paid_for(cast, shop, has_price_list):
    if has_price_list:
        benefit = Benefit(cast, shop.event(40))
        pays(shop, ana := benefit.books(people=2, ticket=benefit.regular))
    else:
        ana = shop.sells(shop.event(), seats=2).booking
    shop.clock.shift(ana.event.starts_at - timezone.now() - timedelta(hours=5))
    resize_party(ana, 1)
    resize_party(ana, 3, by_staff=True)
    assert sorted(bool(each.due) for each in now(ana).tickets.all()) == [False, False, True]


def test_each_kind_of_kept_money_goes_toward_its_own_kind(shop, benefit):
    payment = pays(shop, ana := benefit.books(dinners=2, gift=5000))
    the_cut_off_passes(shop, benefit)
    dinners, gift = ana.purchases.all()
    sales.reduce_purchase(dinners, 1)
    sales.reduce_purchase(gift)
    said = words(benefit.cast.nobody.sees(f"{ana.get_absolute_url()}order/"))
    assert "Money that was not refunded for extras goes toward extras" in said
    sales.sell(ana, benefit.order(dinners=2), id=uuid4())
    assert (now(ana).owed, kept(payment)) == (1200, 5000)
    sales.sell(ana, benefit.order(gift=2000), id=uuid4())
    assert (now(ana).owed, kept(payment), itemized(payment).gift_kept) == (1200, 3000, 2000)
    cancel_event(benefit.event)
    shop.wait(minutes=6)
    assert shop.holds() == 0
    shop.check_ledger(benefit.event)


def test_kept_money_pays_for_no_gift_that_someone_else_makes(shop, benefit):
    payment = pays(shop, party := benefit.books(gift=5000))
    the_cut_off_passes(shop, benefit)
    sales.reduce_purchase(party.purchases.get())
    sales.take_with_gift(party, 700, 700, "cash", id=uuid4(), by=benefit.cast.host.user)
    hand_over(party.own_ticket, "Bo", "bo@example.com")
    sales.sell(now(party), benefit.order(gift=1000), id=uuid4())
    assert (now(party).owed, now(party).to_give_back, kept(payment)) == (1000, 0, 5000)


@pytest.mark.parametrize("whole_night", [False, True])
@pytest.mark.parametrize(("refunded", "owed"), [(400, 3100), (1000, 2500), (1500, 2500)])
def test_a_gift_that_a_manager_refunded_is_not_billed_again(
    shop, benefit, whole_night, refunded, owed
):
    payment = pays(shop, ana := benefit.books(people=2, gift=1000))
    resize_party(ana, 1)
    refunding.refund(payment, refunded, id=uuid4(), by=benefit.cast.manager.user)
    cancel_event(benefit.event) if whole_night else cancel(now(ana))
    shop.wait(minutes=6)
    restore_event(benefit.event) if whole_night else reinstate(now(ana))
    assert (now(ana).owed, shop.holds()) == (owed, 0)
    shop.check_ledger(benefit.event)


def test_an_earlier_refund_is_not_told_as_part_of_a_new_one(shop, benefit, mailoutbox):
    pays(shop, ana := benefit.books(people=2, gift=1200))
    resize_party(ana, 1)
    shop.wait(minutes=1)
    assert money_words(now(ana)) == []
    first, _if_undone, last = money_words(cancel(now(ana)))
    assert first == "$37 is refunded to the card that paid."
    assert last == "$25 was refunded separately to the card that paid."
    shop.wait(minutes=6)
    notices = [each.body for each in mailoutbox if "Your refund" in each.subject]
    assert ["includes your gift" in each for each in notices] == [False, True]


def test_two_cancellations_on_one_day_are_told_apart(shop, benefit):
    ana = benefit.books()
    for _time in range(2):
        pays(shop, now(ana))
        cancel(now(ana))
        shop.wait(minutes=6)
        reinstate(now(ana))
    first, second, _pay_again = money_words(now(ana))
    assert ("$25 was refunded" in first, "$25 was refunded" in second) == (True, True)
    assert first != second


def test_a_replacement_can_be_added_before_the_old_thing_is_given_up(shop, benefit):
    payment = pays(shop, ana := benefit.books(people=2, ticket=benefit.regular, gift=5000))
    the_cut_off_passes(shop, benefit)
    old_gift, old_guest = ana.purchases.get(), ana.tickets.last()
    sales.sell(ana, benefit.order(gift=7500), id=uuid4())
    resize_party(now(ana), 3, by_staff=True)
    asked = benefit.cast.nobody.sends(f"{ana.get_absolute_url()}order/", give_up=old_gift.pk)
    assert "the money goes toward the rest of the bill" in asked
    sales.reduce_purchase(old_gift)
    drop_guests(now(ana), [old_guest.pk])
    assert (now(ana).owed, kept(payment), itemized(payment).gift_kept) == (2500, 0, 5000)
    shop.check_ledger(benefit.event)


def test_a_sale_that_the_door_takes_cash_for_leaves_kept_money_alone(shop, benefit):
    payment = pays(shop, ana := benefit.books(dinners=1))
    the_cut_off_passes(shop, benefit)
    sales.reduce_purchase(ana.purchases.get())
    sales.sell(ana, benefit.order(dinners=1), id=uuid4(), paid_by="cash")
    assert (now(ana).owed, now(ana).to_give_back, kept(payment)) == (0, 0, 1200)


def test_what_a_manager_refunds_of_a_canceled_booking_is_owed_after_a_restore(shop, benefit):
    payment = pays(shop, ana := benefit.books(people=2, gift=2000))
    the_cut_off_passes(shop, benefit)
    cancel(ana)
    refunding.refund(payment, 6000, id=uuid4(), by=benefit.cast.manager.user)
    shop.wait(minutes=1)
    reinstate(now(ana))
    assert (now(ana).total, now(ana).owed, kept(payment), shop.holds()) == (5000, 4000, 0, 1000)
    shop.check_ledger(benefit.event)


def test_money_for_dinners_does_not_make_up_for_what_was_refunded(shop, benefit):
    payment = pays(shop, ana := benefit.books(people=2, dinners=2, gift=5000))
    resize_party(ana, 1)
    the_cut_off_passes(shop, benefit)
    cancel(now(ana))
    refunding.refund(payment, 2500, id=uuid4(), by=benefit.cast.manager.user)
    reinstate(now(ana))
    sales.reduce_purchase(ana.purchases.first())
    assert [kept_for(now(ana), kind) for kind in (None, *Purchase.Kind)] == [0, 2400, 0, 0]


def test_kept_money_that_paid_for_one_thing_in_two_steps_all_comes_off_it(shop, benefit):
    payment = pays(shop, ana := benefit.books(dinners=2))
    the_cut_off_passes(shop, benefit)
    old = ana.purchases.get()
    sales.sell(ana, benefit.order(dinners=2), id=uuid4())
    sales.reduce_purchase(old, 1)
    sales.reduce_purchase(old)
    new = ana.purchases.last()
    assert (new.by_card, now(ana).owed, kept(payment)) == (2400, 0, 0)
    sales.reduce_purchase(new)
    assert (ana.purchases.last().by_card, kept(payment)) == (0, 2400)
    shop.check_ledger(benefit.event)


def test_a_gift_that_is_partly_refunded_keeps_its_record(shop, benefit):
    payment = pays(shop, ana := benefit.books(gift=1000))
    refunding.refund(payment, 400, id=uuid4(), by=benefit.cast.manager.user)
    cancel(now(ana))
    shop.wait(minutes=6)
    reinstate(now(ana))
    assert list(ana.purchases.values_list("price", "quantity")) == [(1000, 0), (600, 1)]
    pays(shop, now(ana))
    assert (now(ana).owed, shop.holds()) == (0, 3100)
    shop.check_ledger(benefit.event)


def test_a_giver_who_was_partly_refunded_is_told_why_she_owes_the_rest(shop, benefit):
    sue = sales.add_supporter(benefit.event, "Sue", "sue@example.com", id=uuid4())
    sales.sell(sue, benefit.order(gift=5000), id=uuid4())
    refunding.refund(pays(shop, now(sue)), 2000, id=uuid4(), by=benefit.cast.manager.user)
    cancel_event(benefit.event)
    shop.wait(minutes=6)
    restore_event(benefit.event)
    assert (now(sue).owed, count_paying_again([benefit.event])) == (3000, 1)
    assert "no longer paid for" in benefit.cast.nobody.sees(sue.get_absolute_url())


def test_she_is_asked_about_every_dinner_that_would_go(shop, benefit):
    pays(shop, ana := benefit.books(dinners=2))
    dinners = ana.purchases.get()
    asked = benefit.cast.nobody.sends(f"{ana.get_absolute_url()}order/", give_up=dinners.pk)
    assert f"Give up “2 × {dinners.name}”?" in asked


@pytest.mark.parametrize("gift", [5000, 1000])
def test_she_is_told_why_a_refund_is_less_than_she_paid(shop, benefit, gift):
    payment = pays(shop, ana := benefit.books(dinners=2, gift=gift))
    refunding.refund(payment, 2000, id=uuid4(), by=benefit.cast.manager.user)
    dinners = ana.purchases.first()
    asked = benefit.cast.nobody.sends(f"{ana.get_absolute_url()}order/", give_up=dinners.pk)
    assert ("paid by card: $24." in asked, "$4 is refunded" in asked) == (True, True)
    assert "$20 of what was refunded earlier counts toward this." in asked
