from functools import partial

import pytest

from bookings.payments.checkout.sessions import check_out, refresh_from_stripe
from bookings.payments.models import Payment
from bookings.payments.promos import add_promo
from bookings.payments.refunding import send_refund
from bookings.reservations.booking import book
from core.outbox.models import Job
from tests.bookings.payments.shop import Shop
from tests.cast import party
from tests.races.together import together

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def shop(cast, stripe, clock):
    return Shop(cast, stripe, clock)


def test_six_taps_on_pay_make_one_session(shop):
    booking = book(shop.event(), party("Ana"), by_staff=True)
    together(*[lambda: check_out(type(booking).objects.get())] * 6)
    assert (Payment.objects.count(), len(shop.account.open_sessions())) == (1, 1)


def test_the_webhook_and_her_return_at_once_add_her_guests_once(shop):
    ana = shop.sells(shop.event()).adds(2).pays()
    hear = partial(shop.webhook, shop.account.events[-1])
    together(*[hear, lambda: refresh_from_stripe(ana.payment)] * 3)
    assert (ana.booking.seats, Job.objects.filter(name="payments.mail_receipt").count()) == (3, 2)


def test_workers_that_send_one_refund_at_once_make_it_once(shop):
    ana = shop.sells(shop.event(), seats=4).drops_a_guest()
    together(*[partial(send_refund, ana.payment.refunds.get().pk)] * 4)
    assert (shop.holds(), ana.payment.refunded) == (4500, 1500)


def test_six_nights_cannot_all_sell_a_codes_last_seat(shop, cast):
    add_promo(cast.venue, "ONE", percent_off=100, most_seats=1)
    bookings = [book(shop.event(), party(f"P{number}")) for number in range(6)]
    together(*[partial(check_out, each, code="ONE") for each in bookings])
    assert Payment.objects.count() == 1
