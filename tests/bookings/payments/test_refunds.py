"""Test refunds."""

from uuid import uuid4

import pytest

from bookings.events.planning import cancel_event, restore_event
from bookings.payments.refunding import refund
from bookings.reservations.booking import cancel, reinstate
from bookings.reservations.party_changes import hand_over
from core.accounts.models import User
from league.history.erasing import erase
from tests.cast import everything
from tests.fake_stripe import BROKEN, DOWN, LOST
from tests.league.scenes import signed_in


def refunds_of(buyer):
    return [(each.amount, each.reason, each.status) for each in buyer.payment.refunds.all()]


def test_cancelling_by_the_cut_off_refunds_everything_and_she_is_told(shop, mailoutbox):
    ana = shop.sells(event := shop.event(), seats=2)
    assert "Cancel by Sunday, January 10" in ana.sees(f"{ana.booking.get_absolute_url()}change/")
    assert "$30 is on its way back" in ana.presses("no").page
    shop.wait(minutes=5)
    assert (shop.holds(), refunds_of(ana)) == (0, [(3000, "cancelled", "succeeded")])
    assert "$30 is on its way back" in mailoutbox[-1].body
    shop.check_ledger(event)


def test_after_the_cut_off_the_money_is_kept_unless_staff_refund_it(shop, cast):
    ana = shop.sells(shop.event(), seats=2)
    cast.owner.sends("/manage/v/tap-room/cards/", terms="", refund_hours=0)
    shop.wait(days=6, minutes=1)
    assert "$30 is not refunded" in ana.presses("no").page
    shop.wait(minutes=5)
    assert shop.holds() == 3000
    form = {"refund": "", "amount": "12.50", "id": uuid4()}
    assert "Refund $12.50 to Ana?" in cast.manager.sends(f"/manage/payment/{ana.payment.pk}/", form)
    assert not ana.payment.refunds.exists()
    for send in (cast.manager.confirms, cast.manager.sends):
        send(f"/manage/payment/{ana.payment.pk}/", form)
    too_much = form | {"amount": "17.51", "id": uuid4()}
    assert "at most $17.50" in cast.manager.sends(f"/manage/payment/{ana.payment.pk}/", too_much)
    shop.wait(seconds=1)
    assert (shop.holds(), ana.payment.kept) == (1750, 1750)


def test_a_party_that_shrinks_gets_back_what_that_seat_cost(shop, cast):
    ana = shop.sells(event := shop.event(), seats=2)
    cast.owner.api("PATCH", f"events/{event.pk}/", {"price": 2000})
    ana.adds(1).pays().returns()
    for left in (3000, 1500):
        ana.drops_a_guest()
        shop.wait(seconds=1)
        assert shop.holds() == left


def test_cancelling_the_night_refunds_everyone_and_closes_checkouts(shop, cast):
    ana, _bo = shop.sells(event := shop.event(), seats=2), shop.sells(event, "Bo")
    shop.wait(days=6, hours=1)
    ana.drops_a_guest()
    cy = shop.books(event, "Cy").pays()
    shop.books(event, "Di")
    assert "all $45 that was paid" in cast.manager.sees(f"/manage/e/{event.pk}/cancel/")
    cancel_event(event)
    shop.wait(minutes=5)
    assert (shop.holds(), shop.account.open_sessions()) == (0, [])
    assert refunds_of(cy) == [(1500, "no_seat", "succeeded")]
    restore_event(event)
    assert "Pay $15 by card" in ana.ticket_page


@pytest.mark.parametrize(("minutes", "held", "paid"), [(4, 1500, 1500), (5, 0, None)])
def test_a_cancellation_undone_within_five_minutes_refunds_nothing(shop, minutes, held, paid):
    ana = shop.sells(event := shop.event())
    bo = shop.sells(other := shop.event(), "Bo")
    cancel(ana.booking)
    cancel_event(other)
    shop.wait(minutes=minutes)
    reinstate(ana.booking)
    restore_event(other)
    shop.wait(hours=1)
    assert [each.booking.own_ticket.paid for each in (ana, bo)] == [paid, paid]
    assert (shop.holds(), event.bookings.get().status) == (2 * held, "confirmed")


@pytest.mark.parametrize("drops_a_guest", [False, True])
def test_a_seat_refunded_out_of_goodwill_stays_free_when_the_night_is_put_back_on(
    shop, cast, drops_a_guest
):
    ana = shop.sells(event := shop.event(), seats=1 + drops_a_guest)
    if drops_a_guest:
        ana.drops_a_guest()
    refund(ana.payment, 1500, id=uuid4(), by=cast.manager.user)
    shop.wait(seconds=1)
    cancel_event(event)
    restore_event(event)
    assert ana.booking.owed == 0
    shop.check_ledger(event)


@pytest.mark.parametrize("fault", [DOWN, LOST, BROKEN])
@pytest.mark.parametrize("hours", [1, 25])
def test_a_refund_that_times_out_is_made_once(shop, stripe, fault, hours):
    ana = shop.sells(shop.event(), seats=3)
    stripe.faults = [fault, fault]
    ana.drops_a_guest()
    shop.wait(seconds=1)
    assert refunds_of(ana) == [(1500, "fewer_seats", "sending")]
    shop.wait(hours=hours)
    assert (shop.holds(), refunds_of(ana)) == (3000, [(1500, "fewer_seats", "succeeded")])


def test_a_refund_made_in_the_dashboard_is_seen_and_not_made_again(shop, cast, stripe, mailoutbox):
    ana, bo = shop.sells(event := shop.event(), seats=3), shop.sells(event, "Bo")
    stripe.longest_page = 1
    for buyer, amount in [(ana, 1500), (bo, 100), (bo, 200)]:
        shop.account.refund(buyer.payment.intent_id, amount)
    ana.drops_a_guest()
    shop.wait(minutes=15)
    assert refunds_of(ana) == [(1500, "in_stripe", "succeeded")]
    assert (shop.holds(), bo.payment.refunded) == (4200, 300)
    assert "Refunded in Stripe’s dashboard" in cast.manager.sees(f"/manage/e/{event.pk}/money/")
    assert any("made in Stripe" in m.subject for m in mailoutbox if m.to == ["manager@example.com"])


@pytest.mark.parametrize(("button", "held"), [("again", 0), ("by_hand", 1500)])
def test_a_refund_that_fails_days_later_is_shown_until_staff_deal_with_it(
    shop, cast, mailoutbox, button, held
):
    ana = shop.sells(event := shop.event()).presses("no")
    shop.wait(minutes=5)
    shop.account.fail(*shop.account.refunds.values())
    shop.wait(days=20)
    assert "1 refund has failed" in cast.manager.sees("/manage/v/tap-room/")
    assert "still owed $15" in mailoutbox[-1].body
    assert cast.manager.get(f"events/{event.pk}/ledger/").json()["owed"] == 1500
    page, failed = f"/manage/payment/{ana.payment.pk}/", ana.payment.refunds.get()
    assert "expired or canceled card" in cast.manager.sees(page)
    (cast.manager.sends if button == "again" else cast.manager.confirms)(page, {button: failed.pk})
    cast.manager.sends(page, {button: failed.pk})
    shop.wait(minutes=20)
    assert (shop.holds(), ana.payment.refunded) == (held, 1500)
    assert "has failed" not in cast.manager.sees("/manage/v/tap-room/")


def test_a_refund_that_stripe_rejects_fails_with_its_reason(shop, cast):
    ana = shop.sells(event := shop.event())
    shop.account.refunds_start_as = "disputed"
    cast.manager.post(f"payments/{ana.payment.pk}/refunds/", {"id": str(uuid4()), "amount": 100})
    shop.wait(seconds=1)
    (payment,) = cast.manager.get(f"events/{event.pk}/payments/").json()["results"]
    assert [(each["status"], each["problem"]) for each in payment["refunds"]] == [
        ("failed", "This charge has been charged back.")
    ]


def test_a_substitute_sees_no_receipt_and_the_refund_goes_to_who_paid(shop, cast, mailoutbox):
    ana = shop.sells(shop.event())
    payment, hers = ana.payment, hand_over(ana.booking.own_ticket, "Bo", "bo@example.com")
    assert payment.receipt_key not in cast.nobody.sees(hers.get_absolute_url())
    assert hers.key not in cast.nobody.browser.get(f"/pay/{payment.key}/done/").url
    cancel(hers.booking)
    shop.wait(minutes=5)
    assert [each.to for each in mailoutbox if "refund" in each.subject] == [["ana@example.com"]]


def test_erasing_herself_refunds_her_and_leaves_the_ledger_whole(shop):
    shop.sells(event := shop.event(), "Zelda")
    signed_in("zelda@example.com")
    erase(User.objects.get(email="zelda@example.com"))
    shop.wait(minutes=5)
    assert "zelda" not in str(everything()).lower()
    assert shop.holds() == 0
    shop.check_ledger(event)
