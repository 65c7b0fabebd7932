"""Test paying for a whole order by card, and what comes back when it changes."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from bookings.events.planning import cancel_event, restore_event
from bookings.payments import refunding
from bookings.payments.checkout.sessions import check_out, refresh_from_stripe
from bookings.payments.lines import items_of
from bookings.payments.promos import add_promo, promos_of
from bookings.payments.wording import money_words
from bookings.reservations import sales
from bookings.reservations.booking import cancel, reinstate
from bookings.reservations.orders import Order
from bookings.reservations.party_changes import hand_over, resize_party
from bookings.reservations.takings import undo_taking
from tests.bookings.door.desks import staffs_door, words
from tests.bookings.open_page import OpenPage
from tests.bookings.price_lists.benefit import Benefit, now
from tests.bookings.price_lists.pages import extra
from tests.cast import Person
from tests.games.pages import Page, agree


@pytest.fixture
def benefit(cast, shop):
    return Benefit(cast, shop.event(40))


def pays(shop, booking, **options):
    payment = check_out(booking, **options)
    shop.account.pay(payment.session_id)
    refresh_from_stripe(payment)
    return payment


def test_raffle_tickets_wait_for_the_door_unless_the_night_says_otherwise(shop, benefit):
    ana = benefit.books(people=2, dinners=1, chances=2, gift=10000)
    payment = pays(shop, ana)
    assert [(each.words, each.amount) for each in items_of(payment)] == [
        ("Early bird (2 seats)", 5000),
        ("1 × Dinner", 1200),
        ("Gift", 10000),
    ]
    assert (now(ana).status, now(ana).owed, shop.holds()) == ("confirmed", 1000, 16200)
    assert benefit.chances_in_the_draw() == 0
    benefit.save(chances_by_card=True)
    assert pays(shop, ana).amount == 1000
    assert (now(ana).owed, benefit.chances_in_the_draw()) == (0, 6)


def test_each_thing_that_is_given_up_is_refunded_at_its_own_price(shop, benefit):
    add_promo(benefit.cast.venue, "TEN", percent_off=10)
    ana = benefit.books(people=2, dinners=2, gift=1000, code="ten")
    payment = pays(shop, ana, code="ten")
    assert (payment.amount, payment.discount) == (7900, 500)
    assert promos_of(benefit.cast.venue).get().used == 2
    resize_party(ana, 1)
    sales.reduce_purchase(ana.purchases.first(), to=1)
    cancel(ana)
    shop.wait(minutes=6)
    assert sorted(payment.refunds.values_list("reason", "amount")) == [
        ("cancelled", 4450),
        ("fewer_items", 1200),
        ("fewer_seats", 2250),
    ]
    reinstate(ana)
    assert (shop.holds(), now(ana).owed) == (0, 4450)
    shop.check_ledger(benefit.event)


def test_refunded_chances_leave_the_draw_and_its_pot(shop, benefit):
    benefit.save(chances_by_card=True)
    payment = pays(shop, ana := benefit.books(chances=2))
    form = {"refund": "", "amount": "5", "id": uuid4()}
    assert "3 chances leave" in benefit.cast.owner.sends(f"/manage/payment/{payment.pk}/", form)
    refunding.refund(payment, 500, id=uuid4(), by=benefit.cast.owner.user)
    assert (benefit.chances_in_the_draw(), benefit.pot(), now(ana).owed) == (3, 500, 0)
    ticket = benefit.cast.nobody.sees(ana.get_absolute_url())
    assert ("3 more were refunded" in ticket, "not paid for yet" in ticket) == (True, False)
    assert "$10 paid, $5 refunded" in benefit.cast.owner.sees(f"/manage/e/{ana.event_id}/")


def test_a_card_pays_the_rest_after_a_check(shop, benefit):
    ana = benefit.books(by_staff=True)
    check = benefit.takes(ana, 1000, "check")
    assert pays(shop, ana).amount == 1500
    undo_taking(check)
    assert now(ana).owed == 1000
    benefit.takes(ana, 1000)
    assert (now(ana).owed, now(ana).to_give_back) == (0, 0)


def test_what_the_door_took_while_she_was_at_stripe_is_refunded(shop, benefit):
    ana = benefit.books(dinners=1, by_staff=True)
    payment = check_out(ana)
    shop.account.pay(payment.session_id)
    benefit.takes(ana, 3000)
    shop.wait(minutes=1)
    shop.wait(minutes=1)
    assert (shop.holds(), now(ana).owed, now(ana).to_give_back) == (700, 0, 0)


def test_more_seats_are_charged_at_the_price_on_sale(shop, benefit):
    pays(shop, ana := benefit.books(people=3))
    assert pays(shop, ana, extra=1).amount == 3000
    assert [each.kind for each in ana.tickets.all()] == [benefit.early] * 3 + [benefit.regular]
    assert (now(ana).total, now(ana).owed) == (10500, 0)


def test_a_supporters_gift_goes_back_if_the_night_is_canceled(shop, benefit):
    zoe = sales.add_supporter(benefit.event, "Zoe", "zoe@example.com", id=uuid4())
    sales.sell(zoe, benefit.order(gift=5000), id=uuid4())
    pays(shop, zoe)
    assert (shop.holds(), now(zoe).owed, now(zoe).status) == (5000, 0, "supporter")
    cancel_event(benefit.event)
    shop.wait(minutes=6)
    assert shop.holds() == 0


def test_whoever_comes_back_from_stripe_finds_her_order_still_filled_in(shop, benefit):
    order = {"guests": "Bea", "ticket": str(benefit.regular.pk), extra(benefit.dinner): "2"}
    order |= {"donation": "7.50"}
    ana = shop.books(benefit.event, "Ana", 3, total=12150, **order).backs_out()
    assert "You did not pay" in ana.page
    form = OpenPage(ana, benefit.event.get_absolute_url())
    typed = {name: value.strip() for name, value in form.fields.items()}
    assert typed.items() >= (order | {"name": "Ana", "seats": "3"}).items()
    assert not OpenPage(Person(), benefit.event.get_absolute_url()).fields["name"]


def test_a_manager_is_told_that_a_refund_comes_off_the_gift(shop, benefit):
    payment = pays(shop, benefit.books(dinners=1, gift=5000))
    form = {"refund": "", "amount": "12", "id": uuid4()}
    asked = benefit.cast.owner.sends(f"/manage/payment/{payment.pk}/", form)
    assert "her gift first, which goes from $50 to $38" in asked
    assert "take that off her bill" in asked


def test_a_manager_sees_what_goes_back_before_she_takes_something_off(shop, benefit):
    pays(shop, ana := benefit.books(dinners=2))
    door, dinners = staffs_door(benefit, benefit.cast.manager), ana.purchases.get()
    asked = door.on_bill(ana, purchase=dinners.pk, to=1)
    assert "$12 is refunded" in asked
    assert (ana.purchases.get().quantity, ana.payments.get().refunds.count()) == (2, 0)
    sales.reduce_purchase(dinners, 1)
    shop.clock.shift(benefit.event.starts_at - timezone.now() - timedelta(hours=1))
    asked = staffs_door(benefit, benefit.cast.manager).on_bill(ana, purchase=dinners.pk, to=0)
    assert "$12 is not refunded, as it was past the cut-off." in asked
    assert "is refunded" not in asked
    sales.reduce_purchase(dinners, 0)
    report = words(benefit.cast.manager.sees(f"/manage/e/{benefit.event.pk}/raised/"))
    assert ("It includes $12 that was kept" in report, "have to go back" in report) == (True, False)


def test_each_thing_that_is_given_up_states_its_own_refund(shop, benefit):
    pays(shop, ana := benefit.books(dinners=1, gift=5000))
    dinner, gift = ana.purchases.order_by("price")
    sales.reduce_purchase(dinner)
    asked = benefit.cast.nobody.sends(f"{ana.get_absolute_url()}order/", give_up=gift.pk)
    assert "$50 is refunded to the card that paid." in asked


def test_the_door_offers_no_undo_for_a_sale_that_a_card_has_paid(shop, benefit):
    pays(shop, ana := benefit.books())
    sales.sell(now(ana), Order(gift=500), id=uuid4())
    bill = f"/manage/e/{benefit.event.pk}/bills/{ana.pk}/"
    assert 'name="undo"' in benefit.cast.manager.sees(bill)
    pays(shop, now(ana))
    assert 'name="undo"' not in benefit.cast.manager.sees(bill)


@pytest.mark.parametrize(("name", "is_hers"), [("ana", True), ("Ana’s sister", False)])
def test_a_seat_that_is_handed_back_brings_her_gift_and_receipt(shop, benefit, name, is_hers):
    pays(shop, party := benefit.books(gift=10000))
    address = party.email
    hand_over(party.own_ticket, "Bo", "bo@example.com")
    ticket = hand_over(now(party).own_ticket, name, address)
    page = benefit.cast.nobody.sees(ticket.get_absolute_url())
    assert ("Receipt for $125" in page, "earlier booker" not in page) == (is_hers, is_hers)


def test_both_are_told_when_a_substitute_cancels(shop, benefit, mailoutbox):
    pays(shop, party := benefit.books(gift=10000))
    address = party.email
    ticket = hand_over(party.own_ticket, "Bo", "bo@example.com")
    cancel(now(party))
    page = benefit.cast.nobody.sees(ticket.get_absolute_url())
    assert "$125 is refunded to an earlier booker’s card." in page
    shop.wait(minutes=6)
    hers = [each for each in mailoutbox if each.to == [address]][-1].body
    assert "You had handed this booking to a substitute" in hers
    assert "The refund includes your gift." in hers


def test_a_substitute_can_remove_her_own_gift_but_not_the_first_bookers(shop, benefit):
    first = pays(shop, party := benefit.books(gift=10000))
    anas = party.purchases.get()
    nobody, old = benefit.cast.nobody, party.own_ticket
    assert "earlier booker" not in nobody.sees(old.get_absolute_url())
    said = words(nobody.sees(f"{old.get_absolute_url()}change/"))
    assert ("still counts as yours" in said, "goes into her name" in said) == (True, False)
    ticket = hand_over(old, "Bo", "bo@example.com").get_absolute_url()
    sales.sell(now(party), Order(gift=500), id=uuid4())
    second = pays(shop, now(party))

    assert nobody.sees(ticket).count("Gift from an earlier booker") == 1
    assert "includes the gift from an earlier booker" in words(nobody.sees(f"{ticket}change/"))
    manage = f"/manage/e/{benefit.event.pk}/"
    for page in (manage, f"{manage}bills/{party.pk}/"):
        assert "Gift from an earlier booker" in benefit.cast.host.sees(page)
    asked = benefit.cast.manager.sends(f"{ticket}order/", give_up=anas.pk)
    assert "Give up “Gift from an earlier booker”?" in asked
    assert "Ask the host to change it" in nobody.sends(f"{ticket}order/", give_up=anas.pk)
    assert "Remove" not in agree(Page(nobody, f"{ticket}order/").press("Remove"))
    shop.wait(minutes=6)
    assert (first.refunds.count(), second.refunds.get().amount) == (0, 500)

    benefit.cast.manager.confirms(f"{ticket}order/", give_up=anas.pk)
    assert first.refunds.get().amount == 10000


@pytest.mark.parametrize("whole_night", [False, True])
@pytest.mark.parametrize(
    ("minutes", "is_handed_on", "total", "owed"),
    [(1, True, 12500, 0), (6, True, 2500, 2500), (6, False, 12500, 12500)],
)
def test_a_refunded_gift_is_owed_again_only_by_its_giver(
    shop, benefit, whole_night, minutes, is_handed_on, total, owed
):
    pays(shop, party := benefit.books(gift=10000))
    if is_handed_on:
        hand_over(party.own_ticket, "Bo", "bo@example.com")
    cancel_event(benefit.event) if whole_night else cancel(now(party))
    shop.wait(minutes=minutes)
    restore_event(benefit.event) if whole_night else reinstate(now(party))
    shop.wait(minutes=6)
    assert (now(party).total, now(party).owed, shop.holds()) == (total, owed, total - owed)
    shop.check_ledger(benefit.event)


@pytest.mark.parametrize("minutes", [1, 6])
def test_everyone_is_told_if_a_night_came_back_on_too_late_to_stop_its_refunds(
    shop, benefit, mailoutbox, minutes
):
    pays(shop, ana := benefit.books())
    benefit.books("Bo")
    manager, manage = benefit.cast.manager, f"/manage/e/{benefit.event.pk}/"
    cancel_event(benefit.event)
    shop.wait(minutes=minutes)
    assert "goes back to that card" in manager.sees(f"{manage}write/")
    before = manager.sees(manage)
    banner = manager.sends(f"{manage}restore/")
    shop.wait(minutes=1)
    hers = [each for each in mailoutbox if each.to == [ana.email]][-1]
    told = [
        "1 party’s card has been refunded already" in banner,
        "please pay again" in manager.sees(f"{manage}write/"),
        "must be paid for again" in hers.body,
        "It is paid for." not in hers.body,
        "If you undo the cancellation, it must pay again." in before,
    ]
    assert told == [minutes > 5] * 5
    if owed := now(ana).owed:
        benefit.takes(now(ana), owed)
    assert "please pay again" not in manager.sees(f"{manage}write/")
    assert "must be paid for again" not in " ".join(money_words(now(ana)))
