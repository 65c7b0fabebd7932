"""Test paying for seats by card."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection

from bookings.events.capacity import occupancy_of
from bookings.payments import gateway
from bookings.payments.models import Payment
from bookings.reservations.booking import book
from core.outbox.runner import run_due
from tests.cast import party
from tests.fake_stripe import BROKEN, DOWN, LOST, SLOW


def subjects(mailoutbox):
    run_due()
    return sorted(each.subject.split(" for ")[0] for each in mailoutbox)


def test_seats_are_held_for_longer_than_the_session_and_booked_once_paid(shop, mailoutbox):
    ana = shop.books(event := shop.event(8), seats=3)
    assert (ana.booking.status, occupancy_of(event).left, subjects(mailoutbox)) == ("held", 5, [])
    assert ana.booking.expires_at.timestamp() > ana.session["expires_at"] + 300
    assert (ana.session["amount_total"], ana.session["customer_email"]) == (4500, "ana@example.com")
    assert "You’re in" in ana.pays().returns().page
    assert [each.paid for each in ana.booking.tickets.all()] == [1500] * 3
    assert subjects(mailoutbox) == ["Your receipt", "Your ticket"]
    assert "$45" in ana.sees(f"/receipt/{ana.payment.receipt_key}/")


def test_the_return_address_alone_books_nothing(shop):
    ana = shop.books(shop.event()).returns()
    assert "Pay to keep your seat" in ana.page
    assert "/c/cs_" in ana.presses("yes").page
    assert (ana.booking.status, len(shop.account.open_sessions())) == ("held", 1)


@pytest.mark.parametrize("hears", [lambda shop: shop.send_webhooks(), lambda s: s.wait(minutes=1)])
def test_a_buyer_who_never_returns_is_booked_by_the_webhook_or_the_sweep(shop, hears):
    ana = shop.books(shop.event()).pays()
    hears(shop)
    assert ana.booking.status == "confirmed"


def test_backing_out_frees_the_seats_and_ends_the_session(shop, mailoutbox):
    ana = shop.books(event := shop.event(4), seats=4)
    bo = shop.books(event, "Bo", waitlist="")
    assert "nothing is booked" in ana.backs_out().page
    assert (ana.session["status"], bo.booking.status) == ("expired", "offered")
    assert [each.to for each in mailoutbox if run_due() or "ana" in each.to[0]] == []


def test_backing_out_after_paying_in_another_tab_keeps_the_seat(shop):
    assert "You’re in" in shop.books(shop.event()).pays().backs_out().page


def test_a_double_click_is_one_session_and_a_changed_form_replaces_it(shop):
    ana = shop.books(event := shop.event(8), seats=2).fills_in(seats=2)
    assert Payment.objects.count() == 1
    ana.fills_in(seats=3)
    ana = shop.books(event, seats=4)
    assert [each["amount_total"] for each in shop.account.open_sessions()] == [6000]
    assert occupancy_of(event).taken == 4
    ana.pays()
    assert "You already have a seat" in shop.books(event).page


def test_an_abandoned_hold_runs_out_even_with_stripe_down(shop, stripe):
    ana = shop.books(event := shop.event(4), seats=4)
    stripe.is_down = True
    shop.wait(minutes=39)
    assert occupancy_of(event).left == 0
    shop.wait(minutes=2)
    assert occupancy_of(event).left == 4
    assert "We are checking with Stripe" in ana.ticket_page
    stripe.is_down = False
    shop.wait(minutes=1)
    assert "not completed" in ana.ticket_page


@pytest.mark.parametrize("fault", [DOWN, LOST, BROKEN, SLOW])
def test_when_stripe_fails_she_is_told_and_no_seat_is_stranded(shop, stripe, fault, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(gateway, "SECONDS_TO_ANSWER", 0.3)
        stripe.faults = [fault, fault]
        ana = shop.books(event := shop.event(4), seats=4)
    assert "Card payments are not answering" in ana.page
    assert 'value="ana@example.com"' in ana.page
    assert occupancy_of(event).left == 4
    assert "You’re in" in ana.fills_in(seats=4).pays().returns().page


def test_a_lost_answer_is_asked_for_again_with_the_same_key(shop, stripe):
    stripe.faults = [LOST]
    shop.books(shop.event())
    assert [each["id"] for each in shop.account.open_sessions()] == [
        Payment.objects.get().session_id
    ]


@pytest.mark.django_db(transaction=True)
def test_each_key_is_stored_before_its_call_and_no_call_is_made_under_a_lock(shop, monkeypatch):
    keys, send = [], gateway._sdk().RequestsClient.request

    def watched(client, method, url, headers, *rest):
        assert not connection.in_atomic_block
        if method == "post":
            kind, _dash, id = headers["Idempotency-Key"].partition("-")
            field = {"open": "pk", "expire": "session_id", "refund": "refunds"}[kind]
            keys.append((kind, Payment.objects.filter(**{field: id}).exists()))
        return send(client, method, url, headers, *rest)

    monkeypatch.setattr("stripe.RequestsClient.request", watched)
    shop.books(event := shop.event()).backs_out()
    shop.sells(event).presses("no")
    shop.wait(minutes=20)
    assert keys == [(kind, True) for kind in ("open", "expire", "open", "refund")]


def test_an_offer_is_paid_for_and_survives_backing_out(shop):
    ana = shop.sells(event := shop.event(2), seats=2)
    bo = shop.books(event, "Bo", 2, waitlist="")
    ana.presses("no")
    assert "Yes, and pay $30" in bo.ticket_page
    deadline = bo.booking.expires_at
    shop.clock.move_to(deadline - timedelta(minutes=5))
    assert bo.presses("yes").booking.expires_at.timestamp() > bo.session["expires_at"]
    bo.backs_out()
    assert (bo.booking.status, bo.booking.expires_at) == ("offered", deadline)
    bo.presses("yes")
    shop.wait(minutes=20)
    assert bo.pays().returns().booking.status == "confirmed"


def test_a_party_grows_only_once_it_has_paid(shop):
    ana = shop.sells(event := shop.event(4))
    ana.presses("party", "change", add=uuid4(), **{ana.booking.own_ticket.pk.hex: "Ana"})
    assert "pay for them" in ana.page
    assert "no free seat" in ana.adds(4).page
    ana.adds(3)
    assert (ana.booking.seats, occupancy_of(event).left) == (1, 0)
    ana.backs_out()
    assert (ana.booking.status, occupancy_of(event).left) == ("confirmed", 3)
    ana.adds(2, id=(id := uuid4())).pays().returns().adds(2, id=id)
    assert (ana.booking.seats, occupancy_of(event).left, shop.holds()) == (3, 1, 4500)
    ana.adds(1)
    shop.wait(minutes=41)
    assert (ana.booking.seats, occupancy_of(event).left) == (3, 1)


def test_a_door_booking_can_be_paid_later(shop, cast):
    ana = shop.books(event := shop.event(entry="door"), seats=2)
    assert (ana.booking.status, "Pay $30 by card" in ana.page) == ("confirmed", True)
    ana.presses("pay").backs_out().presses("pay").pays().returns()
    cast.host.sends(f"/manage/e/{event.pk}/door/", unpaid=ana.booking.pk)
    door = cast.host.get(f"events/{event.pk}/door/").json()
    assert (door["prepaid"], door["takings"], shop.holds()) == (2, 0, 3000)
    cast.owner.api("PATCH", "venues/tap-room/stripe/", {"for_door_nights": False})
    assert "by card" not in shop.books(event, "Bo").page


def test_a_seat_paid_at_the_door_meanwhile_is_not_paid_twice(shop, cast):
    ana = shop.books(event := shop.event(entry="door"), seats=2).presses("pay")
    cast.host.sends(f"/manage/e/{event.pk}/door/", paid=ana.booking.own_ticket.pk)
    ana.pays().returns()
    shop.wait(seconds=1)
    assert ([each.paid_by for each in ana.booking.tickets.all()], shop.holds()) == (
        ["door", "card"],
        1500,
    )


def test_late_money_is_refunded_if_the_seats_have_gone_and_she_is_told(shop, stripe, mailoutbox):
    ana = shop.books(event := shop.event(2), seats=2).pays()
    stripe.is_down = True
    shop.wait(minutes=41)
    book(event, party("Bo"), by_staff=True)
    stripe.is_down = False
    shop.wait(minutes=1)
    assert (ana.booking.status, shop.holds()) == ("expired", 0)
    (mail,) = [each for each in mailoutbox if each.to == ["ana@example.com"]]
    assert "$30 is on its way back" in mail.body
    assert "came after the seats had gone" in ana.ticket_page


def test_late_money_buys_seats_that_are_still_free(shop, stripe):
    ana = shop.books(shop.event(2), seats=2).pays()
    stripe.is_down = True
    shop.wait(minutes=41)
    shop.send_webhooks()
    assert (ana.booking.status, shop.holds()) == ("confirmed", 3000)


def test_the_api_gives_a_checkout_and_is_safe_to_repeat(shop, cast):
    path, key = f"events/{shop.event().pk}/bookings/", {"Idempotency-Key": "1"}
    body = {"name": "Ana", "email": "ana@example.com"}
    first, second = (cast.nobody.post(path, body, headers=key).json() for _try in range(2))
    (session,) = shop.account.open_sessions()
    assert first == second
    assert (first["status"], first["checkout_url"]) == ("held", session["url"])
    assert cast.nobody.post(path, {**body, "free": True}).status_code == 400


def test_staff_book_with_payment_to_follow_or_for_free(shop, cast, stripe):
    event, calls = shop.event(), len(stripe.calls)
    path = f"/manage/e/{event.pk}/bookings/new/"
    cast.host.sends(path, name="Ana", seats=2, free="on")
    cast.host.sends(path, name="Bo", seats=1)
    ana, bo = event.bookings.order_by("name")
    assert [(each.paid, each.paid_by) for each in ana.tickets.all()] == [(0, "gift")] * 2
    assert "Pay $15 by card" in cast.nobody.sees(bo.get_absolute_url())
    cast.host.sends(f"/manage/booking/{bo.pk}/", free="")
    assert "Nothing to pay" in cast.nobody.sees(bo.get_absolute_url())
    assert len(stripe.calls) == calls
