"""Test what a benefit's people hear, and what its prices do, when it moves or is canceled."""

from datetime import timedelta
from uuid import uuid4

import pytest

from bookings.events.copying import copy_event
from bookings.events.planning import cancel_event, change_fields, restore_event
from bookings.payments.checkout.sessions import refresh_from_stripe
from bookings.payments.wording import money_words
from bookings.price_lists.giving import checkout_for_gift, promise_gift
from bookings.reservations.booking import cancel
from bookings.reservations.emails.audience import count_bookers
from bookings.reservations.orders import Order
from bookings.reservations.party_changes import hand_over
from bookings.reservations.sales import reduce_purchase, sell
from core.outbox.runner import run_due
from tests.bookings.price_lists.benefit import Benefit, now
from tests.bookings.price_lists.pages import ticket_words
from tests.bookings.price_lists.test_cards import pays
from tests.names import email_of

pytestmark = pytest.mark.usefixtures("online")
WEEK = timedelta(weeks=1)


def gives(benefit, name="Sue"):
    return promise_gift(benefit.event, name, email_of(name), 5000, id=uuid4())


def mail_to(mailoutbox, name, about):
    run_due(), run_due()
    (mail,) = (e for e in mailoutbox if e.to == [email_of(name)] and about in e.subject)
    return " ".join(mail.body.split())


def test_a_supporter_hears_that_the_night_is_off_and_on_again(benefit, mailoutbox):
    gives(benefit)
    cancel_event(benefit.event)
    assert "no need to pay what you promised" in mail_to(mailoutbox, "Sue", "is canceled")
    restore_event(benefit.event)
    mail = mail_to(mailoutbox, "Sue", "is back on")
    assert "Your order stands" in mail
    assert "$50 is still to pay" in mail


def test_a_supporter_hears_of_a_move_unless_she_took_her_gift_back(benefit, mailoutbox):
    gives(benefit)
    reduce_purchase(gives(benefit, "Tia").purchases.get())
    assert count_bookers([benefit.event]).mailed == 1
    change_fields(benefit.event, {"starts_at": benefit.event.starts_at + WEEK})
    assert "Your order stands" in mail_to(mailoutbox, "Sue", "has moved")
    assert [each.to for each in mailoutbox if "has moved" in each.subject] == [[email_of("Sue")]]


def test_a_supporter_who_paid_by_card_hears_of_her_refund(cast, shop, mailoutbox):
    benefit = Benefit(cast, shop.event(40))
    payment = checkout_for_gift(gives(benefit))
    shop.account.pay(payment.session_id)
    refresh_from_stripe(payment)
    cancel_event(benefit.event)
    mail = mail_to(mailoutbox, "Sue", "is canceled")
    assert "$50 is refunded to the card" in mail
    assert "undone within five minutes, its refund is not sent" in mail
    assert "promised" not in mail


def test_a_refunded_supporter_is_told_why_she_owes_until_she_pays_again(cast, shop, mailoutbox):
    benefit = Benefit(cast, shop.event(40))
    pays(shop, sue := gives(benefit))
    cancel_event(benefit.event)
    shop.wait(minutes=6)
    assert "1 party’s card" in cast.manager.sends(f"/manage/e/{benefit.event.pk}/restore/")
    for said in (
        mail_to(mailoutbox, "Sue", "is back on"),
        cast.nobody.sees(sue.get_absolute_url()),
    ):
        assert "You can pay again, or take it off your bill." in said
    pays(shop, now(sue))
    sell(now(sue), Order(gift=500), id=uuid4())
    assert "After a cancellation" not in cast.nobody.sees(sue.get_absolute_url())
    assert money_words(now(sue)) == []


def test_a_mail_says_how_much_of_her_bill_is_paid(benefit, mailoutbox):
    benefit.takes(benefit.books(ticket=benefit.regular), 1000, "check")
    change_fields(benefit.event, {"starts_at": benefit.event.starts_at + WEEK})
    mail = mail_to(mailoutbox, "Ana", "has moved")
    assert "Total: $30 Paid so far: $10 Still to pay: $20" in mail


def test_a_ticket_says_what_she_paid_over_her_bill(benefit):
    benefit.takes(ana := benefit.books(ticket=benefit.regular), 3200, "check")
    assert "holds $2 of yours. Ask the host about getting" in ticket_words(ana)


def test_a_ticket_that_also_owes_says_that_the_money_can_go_toward_that(benefit):
    benefit.takes(ana := benefit.books(ticket=benefit.regular), 3200, "check")
    sell(ana, benefit.order(dinners=1), id=uuid4())
    said = ticket_words(ana)
    assert "holds $2 of yours. Ask the host to put it toward what you owe, which leaves $10" in said
    assert "Pay $12 at the door" not in said


def test_a_mail_does_not_ask_for_money_that_the_venue_already_holds(benefit, mailoutbox):
    benefit.takes(ana := benefit.books(ticket=benefit.regular), 3200, "check")
    sell(ana, benefit.order(dinners=1), id=uuid4())
    mail = " ".join(mail_to(mailoutbox, "Ana", "Your ticket").split())
    assert "toward what you owe, which leaves $10 to pay" in mail
    assert "Pay $12" not in mail


@pytest.mark.parametrize("paid", [1000, 3000])
def test_a_substitutes_mail_says_how_she_got_her_seat_and_if_it_is_paid(benefit, mailoutbox, paid):
    benefit.takes(ana := benefit.books(ticket=benefit.regular), paid)
    assert "handed" not in mail_to(mailoutbox, "Ana", "Your ticket")
    hand_over(ana.own_ticket, "Bo", email_of("Bo"))
    mail = mail_to(mailoutbox, "Bo", "Your ticket")
    assert "has handed it to you" in mail
    assert ("It is paid for" in mail, "Pay $20" in mail) == (paid == 3000, paid == 1000)


def test_whoever_paid_by_check_is_told_that_the_venue_holds_it(benefit, mailoutbox):
    sue, ana = gives(benefit), benefit.books("Ana", 2)
    benefit.takes(sue, 5000, "check"), benefit.takes(ana, 2000, "check")
    assert "of yours" not in ticket_words(ana)
    cancel(ana)
    assert "holds $20 of yours" in ticket_words(ana)
    assert "holds $20 of yours" in mail_to(mailoutbox, "Ana", "is canceled")
    cancel_event(benefit.event)
    assert "holds $50 of yours" in ticket_words(sue)
    mail = mail_to(mailoutbox, "Sue", "is canceled")
    assert "holds $50 of yours" in mail
    assert "promised" not in mail


def last_days(event):
    return [each.until and event.venue.wall(each.until) for each in event.ticket_kinds.all()]


def test_a_copys_last_days_follow_it_to_its_real_date(benefit):
    copy = copy_event(benefit.event)
    early = last_days(copy)[0]
    next_year = copy.venue.instant(copy.local_start + 52 * WEEK)
    change_fields(copy, {"starts_at": next_year, "status": benefit.event.status})
    assert last_days(copy) == [early + 52 * WEEK, None, None]


def test_a_postponed_night_keeps_its_early_bird_but_sells_up_to_its_new_date(benefit):
    event = change_fields(benefit.event, {"starts_at": benefit.event.starts_at + 4 * WEEK})
    benefit.early.until, benefit.regular.until = event.starts_at - WEEK, event.starts_at
    benefit.save()
    early, regular, _table = last_days(event)
    change_fields(event, {"starts_at": event.venue.instant(event.local_start + WEEK)})
    assert last_days(event) == [early, regular + WEEK, None]
