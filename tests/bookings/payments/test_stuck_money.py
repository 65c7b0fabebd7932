"""Test refunds that Stripe holds up, disputes, and Stripe's fees."""

import pytest

from bookings.payments.connecting import connect
from tests.bookings.payments.test_refunds import refunds_of
from tests.fake_stripe import FAILED

HOME = "/manage/v/tap-room/"


def ledger(cast, event, *names):
    figures = cast.manager.get(f"events/{event.pk}/ledger/").json()
    return tuple(figures[each] for each in names)


def to_the_manager(mailoutbox):
    return [each.body for each in mailoutbox if each.to == ["manager@example.com"]]


def test_a_refund_on_an_empty_balance_is_shown_at_once_and_its_failure_is_seen(
    shop, cast, mailoutbox
):
    ana = shop.sells(shop.event())
    shop.account.balance_is_empty = True
    ana.presses("no")
    shop.wait(minutes=5)
    assert "1 refund cannot leave until you add money" in cast.manager.sees(HOME)
    assert "is delayed" in ana.ticket_page
    for _each in range(2):
        shop.wait(days=22)
    (told,) = to_the_manager(mailoutbox)
    assert "your Stripe balance is too low" in told
    shop.wait(days=2)
    assert refunds_of(ana) == [(1500, "cancelled", "failed")]
    assert "still owed $15" in to_the_manager(mailoutbox)[-1]


def test_a_refund_is_tried_until_stripe_has_forgotten_its_own_error(shop, stripe):
    ana = shop.sells(shop.event(), seats=2)
    stripe.faults = [FAILED]
    ana.drops_a_guest()
    for _each in range(40):
        shop.wait(minutes=35)
    assert refunds_of(ana) == [(1500, "fewer_seats", "sending")]
    for _each in range(3):
        shop.wait(hours=1)
    assert (shop.holds(), refunds_of(ana)) == (1500, [(1500, "fewer_seats", "succeeded")])


@pytest.mark.parametrize("may_read", [(), ("disputes", "balance")])
def test_staff_are_never_told_to_pay_someone_whose_bank_has_the_money(
    shop, cast, mailoutbox, may_read
):
    connect(shop.venue, shop.account.new_key(("checkout", "refunds", *may_read)))
    ana = shop.sells(event := shop.event())
    shop.account.dispute(ana.payment.intent_id)
    ana.presses("no")
    shop.wait(minutes=5)
    shop.wait(minutes=15)
    page, failed = f"/manage/payment/{ana.payment.pk}/", ana.payment.refunds.get()
    assert "still owed" not in str(to_the_manager(mailoutbox))
    assert "do not pay her another way" in to_the_manager(mailoutbox)[0]
    assert "We paid her another way" not in cast.manager.sees(page)
    assert "pay her twice" in cast.manager.confirms(page, by_hand=failed.pk)
    assert ledger(cast, event, "net", "owed", "disputed") == (1500, 0, 1500)
    money = cast.manager.sees(f"/manage/e/{event.pk}/money/")
    assert ("Read permission" in " ".join(money.split())) == (not may_read)
    assert "in trouble" not in cast.manager.sees(HOME)

    shop.account.dispute(ana.payment.intent_id, "won")
    shop.wait(minutes=15)
    assert ("1 refund has failed" in cast.manager.sees(HOME)) == bool(may_read)
    cast.manager.sends(page, again=failed.pk)
    shop.wait(minutes=5)
    assert (shop.holds(), ledger(cast, event, "net", "disputed")) == (0, (0, 0))


@pytest.mark.parametrize("exchange_rate", [None, 2.0])
def test_fees_and_a_lost_dispute_are_shown_beside_the_net(shop, cast, mailoutbox, exchange_rate):
    shop.account.exchange_rate = exchange_rate
    ana, _bo = shop.sells(event := shop.event(price=1000)), shop.sells(event, "Bo", seats=2)
    names = ("net", "fees", "fees_unknown", "disputed", "after_stripe")
    assert ledger(cast, event, *names) == (3000, 0, 2, 0, 3000)
    shop.account.dispute(ana.payment.intent_id)
    shop.wait(minutes=15)
    assert "A card payment is disputed" in cast.manager.sees(HOME)
    assert "all $20 that was paid" in cast.manager.sees(f"/manage/e/{event.pk}/cancel/")
    shop.wait(days=200)
    cast.manager.browser.force_login(cast.manager.user)
    shop.account.dispute(ana.payment.intent_id, "lost")
    for _each in range(2):
        shop.wait(minutes=15)
    assert ledger(cast, event, *names) == (3000, 59 + 88 + 1500, 0, 1000, 353)
    assert "Left after Stripe" in cast.manager.sees(f"/manage/e/{event.pk}/money/")
    assert "Banks have taken back $10" in cast.manager.sees(f"/manage/e/{event.pk}/raised/")
    sheet = cast.manager.browser.get(f"/manage/e/{event.pk}/raised.csv").text
    assert '"Taken back in disputes","","10.00"' in sheet
    assert "is disputed" not in cast.manager.sees(HOME)
    assert len(to_the_manager(mailoutbox)) == 2
