"""Test any run of buyers, staff, faults and webhooks that are repeated, late or lost."""

import os
from contextlib import suppress
from datetime import timedelta
from uuid import uuid4

from django.db import transaction
from django.db.models import Sum
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from bookings.events.planning import cancel_event, restore_event
from bookings.payments import refunding
from bookings.payments.checkout.sessions import back_out, check_out, refresh_from_stripe
from bookings.payments.gateway import GatewayError
from bookings.payments.models import Payment, Refund
from bookings.payments.promos import add_promo
from bookings.reservations import checkin
from bookings.reservations.booking import book, cancel, reinstate
from bookings.reservations.models import SEATED, Booking, Ticket
from bookings.reservations.party_changes import resize_party
from core.outbox.models import Job
from core.refusal import Refused
from tests.bookings.payments.shop import Shop
from tests.cast import party
from tests.fake_stripe import BROKEN, DOWN, LOST

SEATS, PRICE, ANY = 6, 1000, st.integers(0, 50)


def pick(things, number):
    """Pick one, with the latest as the likeliest."""
    things = list(things)
    return [things[-1 - number % len(things)]] if things else []


class Evening(RuleBasedStateMachine):
    def __init__(self, cast, stripe, clock):
        super().__init__()
        self.transaction = transaction.atomic()
        self.transaction.__enter__()
        stripe.faults, stripe.is_down = [], False
        cast.venue.refresh_from_db()
        self.cast, self.stripe, self.shop = cast, stripe, Shop(cast, stripe, clock)
        self.account, self.goodwill = self.shop.account, set()
        add_promo(cast.venue, "HALF", percent_off=50, most_seats=3)

    def bookings(self, number, **which):
        return pick(self.event.bookings.filter(**which).order_by("created_at"), number)

    def paid(self, number):
        return pick(Payment.objects.filter(status="paid").order_by("created_at"), number)

    @initialize(hours_to_go=st.sampled_from([25, 300]))
    def open(self, hours_to_go):
        starts_at = self.cast.event().starts_at + timedelta(days=-7, hours=hours_to_go)
        self.event = self.shop.event(SEATS, PRICE, starts_at=starts_at)
        self.books(2, "", False, "and returns")

    @rule(
        seats=st.integers(1, 3),
        code=st.sampled_from(["", "HALF"]),
        by_staff=st.sampled_from([False, False, True]),
        pays=st.sampled_from(["", "only", "and returns"]),
    )
    def books(self, seats, code, by_staff, pays):
        with suppress(Refused):
            hers = party(f"P{self.event.bookings.count()}", seats)
            booking = book(self.event, hers, waitlist=True, by_staff=by_staff)
            if booking.awaits_payment and check_out(booking, code=code) and pays:
                self.pays(0, pays == "and returns")

    @rule(seats=st.integers(1, 3), others=st.integers(1, SEATS))
    def money_comes_after_the_hold(self, seats, others):
        self.books(seats, "", False, "only")
        self.time_passes(45, is_down=True)
        self.books(others, "", True, "")

    @rule(which=ANY, fault=st.sampled_from([DOWN, LOST, BROKEN]))
    def a_refund_times_out_for_a_day(self, which, fault):
        self.staff_refund(which, 300, in_stripe=False)
        self.calls_fail(fault, 2)
        self.shop.wait(seconds=1)
        self.time_passes(25 * 60, is_down=False)

    @rule(who=ANY, extra=st.integers(0, 2), pays=st.booleans())
    def checks_out(self, who, extra, pays):
        for booking in self.bookings(who, status__in=SEATED):
            with suppress(Refused):
                if check_out(booking, extra=extra * booking.is_confirmed) and pays:
                    self.pays(0, False)

    @rule(which=ANY, returns=st.booleans())
    def pays(self, which, returns):
        """Pay at Stripe. Only a session whose address we were given can be reached."""
        given = Payment.objects.values_list("session_id", flat=True)
        for session in pick([e for e in self.account.open_sessions() if e["id"] in given], which):
            self.account.pay(session["id"])
            if returns:
                with suppress(GatewayError):
                    refresh_from_stripe(Payment.objects.get(session_id=session["id"]))

    @rule(
        who=ANY,
        step=st.sampled_from(["backs out", "cancels", "restored", "shrinks", "grows", "cash"]),
    )
    def changes(self, who, step):
        for booking in self.bookings(who):
            with suppress(Refused):
                {
                    "backs out": back_out,
                    "cancels": cancel,
                    "restored": reinstate,
                    "shrinks": lambda hers: resize_party(hers, max(hers.seats - 1, 1)),
                    "grows": lambda hers: resize_party(hers, hers.seats + 1),
                    "cash": lambda hers: checkin.mark_paid(hers.tickets.live(), PRICE),
                }[step](booking)

    @rule(is_off=st.booleans(), minutes=st.sampled_from([0, 6]), stays_off=st.integers(0, 5))
    def the_night_is_cancelled(self, is_off, minutes, stays_off):
        if is_off:
            cancel_event(self.event)
            self.shop.wait(minutes=minutes)
        if stays_off != 5:
            restore_event(self.event)

    @rule(which=ANY, amount=st.sampled_from([300, PRICE]), in_stripe=st.booleans())
    def staff_refund(self, which, amount, in_stripe):
        for payment in self.paid(which):
            self.goodwill.add(payment.pk)
            if not in_stripe:
                with suppress(Refused):
                    refunding.refund(payment, amount, id=uuid4(), by=self.cast.owner.user)
            elif payment.amount and self.account.holds(self.session_of(payment)) >= amount:
                self.account.refund(payment.intent_id, amount)

    @rule(which=ANY)
    def a_refund_fails(self, which):
        for refund in pick(self.account.refunds.values(), which):
            self.account.fail(refund)

    @rule(which=st.lists(ANY, min_size=1, max_size=3))
    def webhooks_arrive(self, which):
        for body in (each for number in which for each in pick(self.account.events, number)):
            assert self.shop.webhook(body).status_code == 200

    @rule(fault=st.sampled_from([DOWN, LOST, BROKEN]), times=st.integers(1, 4))
    def calls_fail(self, fault, times):
        self.stripe.faults = [fault] * times

    @rule(minutes=st.sampled_from([1, 6, 35, 45, 90]), is_down=st.booleans())
    def time_passes(self, minutes, is_down):
        self.stripe.is_down = is_down
        self.shop.wait(minutes=minutes)
        self.stripe.is_down = False

    def session_of(self, payment):
        return self.account.sessions[payment.session_id]

    @invariant()
    def never_oversold(self):
        seated = Booking.objects.filter(event=self.event, status__in=SEATED)
        extra = seated.aggregate(extra=Sum("extra_seats", default=0))["extra"]
        assert Ticket.objects.filter(booking__in=seated).count() + extra <= SEATS

    @invariant()
    def a_booking_has_one_session_that_can_be_paid(self):
        ids = [each["id"] for each in self.account.open_sessions()]
        bookings = list(Payment.objects.filter(session_id__in=ids).values_list("booking"))
        assert len(bookings) == len(set(bookings))

    @invariant()
    def no_refund_is_made_twice(self):
        ours = [e["metadata"]["head_table"] for e in self.account.refunds.values() if e["metadata"]]
        assert len(ours) == len(set(ours))

    def teardown(self):
        try:
            self._let_everything_finish()
            self._every_payment_is_a_seat_or_a_refund()
        finally:
            transaction.set_rollback(True)
            self.transaction.__exit__(None, None, None)

    def _let_everything_finish(self):
        self.stripe.faults = []
        for _turn in range(3):
            self.shop.wait(hours=13)
            for failed in Refund.objects.filter(status="failed"):
                refunding.try_again(failed, by=self.cast.owner.user)
        self.shop.wait(minutes=15)
        assert not Job.objects.exclude(last_error="").values_list("name", "last_error")
        assert not Payment.objects.exclude(status__in=["paid", "closed"])
        assert not Booking.objects.filter(status="held") | Booking.objects.exclude(extra_seats=0)

    def _every_payment_is_a_seat_or_a_refund(self):
        for session in self.account.paid_sessions():
            payment = Payment.objects.get(session_id=session["id"], status="paid")
            tickets = payment.tickets.live().filter(booking__event__is_cancelled=False)
            earned = sum(each.paid for each in tickets) + payment.kept
            held = self.account.holds(session)
            assert held <= earned if payment.pk in self.goodwill else held == earned
            assert not payment.kept or not (payment.is_refundable or payment.event.is_cancelled)
        for ticket in Ticket.objects.filter(paid_by="card"):
            assert ticket.payments.filter(status="paid").count() == 1
        for event in self.cast.venue.events.filter(price=PRICE):
            self.shop.check_ledger(event)


def test_any_payments(cast, stripe, clock):
    examples = int(os.environ.get("EXAMPLES", "40"))
    options = settings(max_examples=examples, stateful_step_count=25)
    run_state_machine_as_test(lambda: Evening(cast, stripe, clock), settings=options)
