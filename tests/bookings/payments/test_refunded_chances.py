"""Test that a refund of raffle tickets stays with them once their raffle is drawn."""

from uuid import uuid4

import pytest

from bookings.events.planning import cancel_event, restore_event
from bookings.payments.refunding import refund
from bookings.reservations.booking import cancel
from bookings.reservations.sales import reduce_purchase
from games.draws.drawing import Slip
from tests.bookings.door.desks import staffs_door, words
from tests.bookings.price_lists.test_cards import pays
from tests.games.draws.gala import Gala

NOTHING_MORE = "Nothing more goes back to the card"


@pytest.fixture
def gala(cast, shop):
    gala = Gala(cast, shop.event(40))
    gala.save(chances_by_card=True)
    return gala


def refunded_by(amount, shop, gala, **order):
    """Return a party that has paid by card for a $30 seat and this order, less a refund."""
    ana = gala.books(ticket=gala.regular, **order)
    refund(pays(shop, ana), amount, id=uuid4(), by=gala.cast.owner.user)
    return ana


@pytest.mark.parametrize("amount", [500, 1000])
def test_it_is_not_taken_out_of_a_later_refund(shop, gala, amount):
    ana = refunded_by(amount, shop, gala, dinners=1, chances=2)
    made = gala.draws(gala.raffle, slip=Slip(name="Zed"))
    reduce_purchase(ana.purchases.get(extra=gala.dinner))
    shop.wait(minutes=6)
    assert (gala.pot(), made.pot, shop.holds()) == (1000 - amount, 1000 - amount, 4000 - amount)
    shop.check_ledger(gala.event)


@pytest.mark.parametrize("amount", [500, 1000])
def test_it_stays_when_the_night_is_canceled_and_put_back_on(shop, gala, amount):
    refunded_by(amount, shop, gala, dinners=1, chances=2)
    gala.draws(gala.raffle, slip=Slip(name="Zed"))
    cancel_event(gala.event)
    restore_event(gala.event)
    shop.wait(minutes=6)
    assert (gala.pot(), shop.holds()) == (1000 - amount, 5200 - amount)


@pytest.mark.parametrize(("amount", "pot"), [(200, 500), (700, 0)])
def test_what_is_left_of_a_partly_refunded_ticket_is_not_in_the_pot(shop, gala, amount, pot):
    refunded_by(amount, shop, gala, chances=2)
    assert gala.draws(gala.raffle, slip=Slip(name="Zed")).pot == pot


def test_a_partly_refunded_ticket_that_was_in_no_draw_goes_back_when_she_cancels(shop, gala):
    ana = refunded_by(200, shop, gala, chances=1)
    gala.draws(gala.raffle, slip=Slip(name="Zed"))
    cancel(ana)
    shop.wait(minutes=6)
    assert shop.holds() == 0
    assert "have been in a draw" not in gala.cast.nobody.sees(ana.get_absolute_url())
    shop.check_ledger(gala.event)


def test_the_pages_say_when_an_earlier_refund_leaves_nothing_to_send(shop, gala, cast):
    ana = refunded_by(2000, shop, gala, dinners=1, gift=2000)
    page, dinner = f"{ana.get_absolute_url()}order/", ana.purchases.get(extra=gala.dinner)
    assert "Gift $20 · $20 refunded" in words(cast.nobody.sees(page))
    for asked in (
        cast.nobody.sends(page, {"give_up": dinner.pk}),
        staffs_door(gala, cast.manager).on_bill(ana, purchase=dinner.pk, to=0),
    ):
        assert (NOTHING_MORE in asked, "is refunded to the card" in asked) == (True, False)
