"""Test cards, refunds, receipts and gifts from people who cannot come, through the pages."""

import re
from datetime import timedelta
from uuid import uuid4

import pytest
from django.core import mail

from bookings.payments.promos import add_promo
from bookings.reservations.booking import cancel
from core.outbox.runner import run_due
from tests.bookings.open_page import OpenPage, words
from tests.bookings.price_lists.benefit import Benefit, now
from tests.bookings.price_lists.pages import extra, ticket_words


@pytest.fixture
def by_card(cast, shop):
    return Benefit(cast, shop.event())


def receipt_of(ana):
    return words(ana.sees(f"/receipt/{ana.payment.receipt_key}/"))


def test_a_card_pays_all_but_the_raffle_and_its_receipt_sets_the_gift_apart(cast, shop, by_card):
    add_promo(cast.venue, "FIVE", amount_off=500)
    order = {extra(by_card.dinner): 1, extra(by_card.chances): 2, "donation": 50, "code": "five"}
    ana = shop.books(by_card.event, seats=2, **order)
    assert "Total $112 You pay the $10 for raffle tickets at the door" in words(ana.page)
    ana.fills_in(seats=2, total=11200, **order).pays().returns()
    assert "Paid so far $102 Still to pay $10" in words(ana.page)
    assert "Tickets and extras $52 Your gift $50 Paid by card $102" in receipt_of(ana)
    run_due()
    bodies = "".join(each.body for each in mail.outbox)
    assert "Tickets and extras: $52\nYour gift: $50\nPaid by card: $102" in bodies
    assert "You pay the $10 for raffle tickets at the door." in bodies


def test_giving_up_a_gift_that_a_card_paid_asks_and_refunds_it(shop, by_card):
    ana = shop.sells(by_card.event, donation=50, total=7500)
    path, gift = f"{ana.booking.get_absolute_url()}order/", ana.booking.purchases.get()
    assert "$50 is refunded to the card" in ana.sends(path, {"give_up": gift.pk})
    assert not ana.payment.refunds.exists()
    ana.confirms(path, {"give_up": gift.pk})
    shop.wait(minutes=1)
    assert shop.holds() == 2500
    assert "After refunds, the gift is $0" in receipt_of(ana)


def test_an_offer_asks_only_for_what_a_card_can_pay(cast, shop):
    benefit = Benefit(cast, shop.event(seats=1))
    first = benefit.books("Bea", by_staff=True)
    ana = shop.books(benefit.event, total=3000, waitlist="", **{extra(benefit.chances): 1})
    cancel(first)
    assert "Yes, and pay $25" in words(ana.ticket_page)
    assert "Still to pay $5" in words(ana.presses("yes").pays().returns().page)


def gift_form(cast, benefit):
    page = OpenPage(cast.nobody, f"{benefit.event.get_absolute_url()}give/")
    page.fields |= {"name": "Sue", "email": "sue@example.com"}
    return page


def test_someone_who_cannot_come_promises_a_gift_and_can_correct_it(cast, benefit, clock):
    page = gift_form(cast, benefit)
    assert "above zero" in page.send(donation="0")
    sent = dict(page.fields)
    for amount in ("500", "50", "50"):
        page.fields = sent
        assert "Thank you, Sue!" in page.send(donation=amount)
    sue = benefit.event.bookings.get()
    assert (sue.seats, sue.owed) == (0, 5000)
    clock.shift(timedelta(minutes=3))
    run_due()
    (letter,) = mail.outbox
    assert "Gift: $50" in letter.body
    assert "Supporters, with no seat" in cast.host.sees(f"/manage/e/{benefit.event.pk}/bookings/")
    benefit.takes(sue, 5000, "check")
    assert "Your gift $50 Check $50" in ticket_words(sue, "receipt/")


def test_she_gives_by_card(cast, shop, by_card):
    page = gift_form(cast, by_card)
    page.send(donation="40")
    assert shop.account.pay(re.search(r"/c/(\w+)", page.html)[1])
    shop.send_webhooks()
    assert "Receipt for $40" in ticket_words(by_card.event.bookings.get())


def test_a_night_that_takes_no_gifts_refuses_one(cast, benefit):
    path = f"events/{benefit.event.pk}/gifts/"
    gift = {"id": str(uuid4()), "name": "Sue", "email": "sue@example.com", "amount": 500}
    first, again = (cast.nobody.post(path, gift) for _tap in range(2))
    assert (first.status_code, first.json()) == (201, again.json())
    page = gift_form(cast, benefit)
    benefit.save(takes_gifts=False)
    assert "not taking gifts" in page.send(donation="5")
    assert cast.nobody.post(path, gift | {"id": str(uuid4())}).json()["code"] == "no_gifts"
    assert now(benefit.event.bookings.get()).owed == 500
