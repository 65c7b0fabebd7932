"""Set up a venue that takes card payments, and its buyers."""

import re
from datetime import timedelta
from uuid import uuid4

from django.test import Client

from bookings.payments.connecting import connect, set_webhook_secret
from bookings.payments.models import Payment
from bookings.payments.reconciling import queue_reconciling
from bookings.reservations.models import Booking
from core.outbox.runner import run_due
from league.reports.ledger import ledger_of
from tests.cast import Person
from tests.fake_stripe import StripeAccount, sign
from tests.names import email_of


class Shop:
    def __init__(self, cast, stripe, clock, venue=None, mode="live"):
        self.cast, self.clock, self.venue = cast, clock, venue or cast.venue
        self.account = StripeAccount(stripe, mode)
        set_webhook_secret(connect(self.venue, self.account.key), self.account.webhook_secret)
        self.account.events.clear()
        self.webhook_path = f"/stripe/{self.venue.stripe.pk}/"

    def event(self, seats=8, price=1500, entry="card", **more):
        return self.cast.event(seats, venue=self.venue, entry=entry, price=price, **more)

    def books(self, event, name="Ana", seats=1, **fields):
        return Buyer(self, event, name).fills_in(seats=seats, **fields)

    def sells(self, event, name="Ana", seats=1, **fields):
        return self.books(event, name, seats, **fields).pays().returns()

    def webhook(self, body, signature=None):
        headers = {"Stripe-Signature": signature or sign(body, self.account.webhook_secret)}
        return Client().post(self.webhook_path, body, "application/json", headers=headers)

    def send_webhooks(self):
        while self.account.events:
            assert self.webhook(self.account.events.pop(0)).status_code == 200

    def wait(self, **time):
        """Let time pass, and then run what beat and a worker would."""
        self.clock.shift(timedelta(**time))
        queue_reconciling()
        run_due()

    def holds(self):
        """Return what Stripe has taken and not given back."""
        return sum(map(self.account.holds, self.account.paid_sessions()))

    def check_ledger(self, event):
        totals = ledger_of(event).totals
        assert totals["card"] + totals["refund"] == self.holds()


class Buyer(Person):
    def __init__(self, shop, event, name):
        super().__init__()
        self.shop, self.event, self.name, self.nonce = shop, event, name, uuid4().hex

    def fills_in(self, **fields):
        form = {"name": self.name, "email": email_of(self.name), "nonce": self.nonce, **fields}
        self.page = self.sends(self.event.get_absolute_url(), form)
        return self

    @property
    def booking(self):
        return Booking.objects.filter(event=self.event, name=self.name).latest("created_at")

    @property
    def payment(self):
        return Payment.objects.filter(booking=self.booking).latest("created_at")

    @property
    def session(self):
        return self.shop.account.session(self.payment.session_id)

    @property
    def ticket_page(self):
        return self.sees(self.booking.get_absolute_url())

    def presses(self, button, at="answer", **fields):
        self.page = self.sends(f"{self.booking.get_absolute_url()}{at}/", {button: "", **fields})
        return self

    def adds(self, extra, **fields):
        name = {self.booking.own_ticket.pk.hex: self.name}
        return self.presses("pay", "change", party="", extra=extra, **name, **fields)

    def drops_a_guest(self):
        name = {self.booking.own_ticket.pk.hex: self.name}
        return self.presses("party", "change", drop=self.booking.tickets.last().pk, **name)

    def pays(self):
        """Pay on the page that she was sent to."""
        assert self.shop.account.pay(re.search(r"/c/(\w+)", self.page)[1])
        return self

    def returns(self, by="success_url"):
        self.page = self.sees(re.search("/pay/.*", self.session[by])[0])
        return self

    def backs_out(self):
        return self.returns("cancel_url")
