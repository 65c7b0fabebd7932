"""Test connecting and disconnecting a Stripe account."""

import pytest

from bookings.events.copying import copy_event
from bookings.payments.models import Account, Payment
from tests.bookings.payments.shop import Shop
from tests.cast import everything
from tests.fake_stripe import StripeAccount

PAGE, API = "/manage/v/tap-room/cards/", "venues/tap-room/stripe/"


def connects(cast, key):
    return cast.owner.sends(PAGE, connect="", key=key)


def test_a_key_is_checked_stored_encrypted_and_never_shown(cast, stripe):
    account = StripeAccount(stripe)
    assert "restrict games of chance" in cast.owner.sees(PAGE)
    page = connects(cast, f" {account.key}\n")
    assert "Stripe is connected" in page
    assert account.key not in page + cast.owner.get(API).text + str(everything())
    assert account.open_sessions() == []
    assert "Paid by card when booking" in cast.owner.sees("/manage/v/tap-room/new-night/")


@pytest.mark.parametrize(
    ("key", "says"),
    [
        (lambda _account: "sk_live_0123456789abcdef", "That is a secret key"),
        (lambda _account: "pk_live_0123456789abcdef", "That is a publishable key"),
        (lambda _account: "rk_live_é", "Copy all of it"),
        (lambda _account: "rk_live_0123456789abcdef", "Invalid API Key"),
        (lambda account: account.new_key(may=["refunds"]), "may not write checkout"),
        (lambda account: account.new_key(may=["checkout"]), "may not write refunds"),
    ],
)
def test_a_key_that_will_not_do_is_refused_with_the_reason(cast, stripe, key, says):
    page = connects(cast, key := key(StripeAccount(stripe)))
    assert says in page
    assert key not in page
    assert "****" not in page
    assert not Account.objects.exists()


def test_a_key_is_not_saved_while_stripe_is_down(cast, stripe):
    stripe.is_down = True
    answer = cast.owner.api("PUT", API, {"key": StripeAccount(stripe).key})
    assert (answer.status_code, answer.json()["code"]) == (503, "stripe_unreachable")
    assert cast.owner.get(API).json() == {"connected": False}


def test_a_card_night_needs_stripe_and_its_least_charge(cast, stripe, clock):
    def plan(price):
        fields = {"title": "B", "starts_at": "2090-01-01T19:00Z", "seats": 4, "published": True}
        return cast.owner.post(
            "venues/tap-room/events/", fields | {"entry": "card", "price": price}
        )

    assert "connect Stripe" in plan(50).text
    assert "Paid by card" not in cast.owner.sees("/manage/v/tap-room/new-night/")
    Shop(cast, stripe, clock)
    assert "no less than $0.50" in plan(49).text
    assert plan(50).status_code == 201
    assert cast.owner.api("PATCH", "venues/tap-room/", {"currency": "EUR"}).status_code == 400


@pytest.mark.parametrize(
    ("currency", "price", "at_stripe", "ours"),
    [
        ("USD", 1550, 3100, 3100),
        ("JPY", 1500, 3000, 3000),
        ("ISK", 1500, 300_000, 3000),
        ("KWD", 5124, 10_240, 10_240),
    ],
)
def test_amounts_are_in_stripes_units(cast, stripe, clock, currency, price, at_stripe, ours):
    cast.venue.currency = currency
    cast.venue.save()
    shop = Shop(cast, stripe, clock)
    ana = shop.sells(shop.event(price=price), seats=2)
    assert (shop.holds(), ana.payment.amount) == (at_stripe, ours)
    shop.account.refund(ana.payment.intent_id, at_stripe // 2)
    shop.send_webhooks()
    assert ana.payment.refunded == ours // 2
    ana.presses("no")
    shop.wait(minutes=5)
    assert (shop.holds(), ana.payment.refunded) == (0, ours)


def test_an_account_that_holds_money_for_a_coming_night_cannot_be_left(cast, stripe, shop):
    event = shop.event()
    shop.sells(event)
    assert "only another key for that account" in connects(cast, StripeAccount(stripe).key)
    assert cast.owner.api("DELETE", API).json()["code"] == "money_outstanding"
    assert "Stripe is connected" in connects(cast, shop.account.new_key())
    later = shop.event(starts_at=event.starts_at.replace(year=2028))
    shop.wait(days=8)
    assert "Stripe is disconnected" in cast.owner.confirms(PAGE, disconnect="")
    later.refresh_from_db()
    assert (later.entry, copy_event(event).entry, Account.objects.count()) == ("door", "door", 0)
    shop.check_ledger(event)


def test_leaving_test_mode_forgets_its_payments(cast, stripe, clock):
    shop = Shop(cast, stripe, clock, mode="test")
    event = shop.event()
    assert "test mode" in cast.nobody.sees(event.get_absolute_url())
    ana = shop.sells(event)
    connects(cast, StripeAccount(stripe).key)
    assert (Payment.objects.count(), Account.objects.get().sealed_webhook_secret) == (0, "")
    assert "Pay $15 by card" in ana.ticket_page


def test_a_revoked_key_is_shown_to_staff_and_refunds_wait_for_a_new_one(cast, stripe, shop):
    ana = shop.sells(event := shop.event())
    del stripe.keys[shop.account.key]
    assert "This venue cannot take your card" in shop.books(event, "Bo").page
    ana.presses("no")
    for _try in range(3):
        shop.wait(minutes=5)
    page = cast.manager.sees("/manage/v/tap-room/")
    assert "Card payments are in trouble" in page
    assert "Sending a refund" in page
    connects(cast, shop.account.new_key())
    shop.wait(seconds=1)
    assert shop.holds() == 0
    assert "in trouble" not in cast.manager.sees("/manage/v/tap-room/")
