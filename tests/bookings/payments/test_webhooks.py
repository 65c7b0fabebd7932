"""Test the webhooks that Stripe sends."""

import json
import time

import pytest

from core.outbox.runner import run_due
from tests.bookings.payments.shop import Shop
from tests.cast import everything
from tests.fake_stripe import sign


def test_a_forged_stale_or_other_venues_webhook_changes_nothing(cast, stripe, clock, shop):
    theirs = Shop(cast, stripe, clock, venue=cast.other_venue)
    bo = shop.sells(event := shop.event(), "Bo")
    ana = shop.books(event).pays()
    shop.account.refund(bo.payment.intent_id, 500)
    before, secret = everything(), shop.account.webhook_secret
    for body in (news := shop.account.events[-2:]):
        for signature in [
            sign(body, "whsec_guessed"),
            sign(body, theirs.account.webhook_secret),
            sign(body, secret, at=time.time() - 301),
            sign(body.replace("500", "501"), secret),
            "t=é,v1=é",
            f"t={int(time.time())},v1=é",
            " ",
        ]:
            assert shop.webhook(body, signature).status_code == 400
    assert everything() == before
    assert [theirs.webhook(body).status_code for body in news] == [200, 200]
    assert (ana.booking.status, bo.payment.refunded) == ("held", 0)
    assert [shop.webhook(body).status_code for body in news] == [200, 200]
    assert (ana.booking.status, bo.payment.refunded) == ("confirmed", 500)


def test_with_no_secret_saved_no_signature_counts(shop):
    ana = shop.books(shop.event()).pays()
    type(shop.venue.stripe).objects.update(sealed_webhook_secret="")
    body = shop.account.events[-1]
    assert (shop.webhook(body, sign(body, "")).status_code, ana.booking.status) == (400, "held")


def test_a_session_that_is_complete_but_unpaid_books_nothing(shop):
    ana = shop.books(shop.event())
    shop.account.announce("checkout.session.completed", ana.session | {"status": "complete"})
    shop.send_webhooks()
    assert ana.booking.status == "held"


def test_webhooks_twice_and_backwards_come_to_the_same(shop, mailoutbox):
    ana = shop.books(shop.event(), seats=2).pays()
    shop.webhook(shop.account.events[0])
    shop.account.fail(shop.account.refund(ana.payment.intent_id, 700))
    for body in shop.account.events[::-1] * 2:
        shop.webhook(body)
    run_due()
    assert [(each.amount, each.status) for each in ana.payment.refunds.all()] == [(700, "failed")]
    assert [each.to for each in mailoutbox].count(["ana@example.com"]) == 2


@pytest.mark.parametrize(
    "event",
    [
        [],
        {"type": "refund.created", "data": {"object": {"id": 1}}},
        {"type": "checkout.session.expired", "data": None},
    ],
)
def test_a_signed_event_of_the_wrong_shape_is_refused(shop, event):
    assert shop.webhook(json.dumps(event)).status_code == 400
