"""Test promo codes."""

import pytest

from bookings.events.capacity import occupancy_of
from bookings.payments.promos import add_promo

PAGE = "/manage/v/tap-room/promo-codes/"


@pytest.mark.parametrize(
    ("off", "seats", "charged"),
    [
        ({"percent_off": 33}, 3, 3 * 703),
        ({"amount_off": "2.25"}, 2, 1650),
        ({"amount_off": "10.25"}, 2, 50),
    ],
)
def test_a_code_takes_its_share_off_each_seat(cast, shop, off, seats, charged):
    cast.manager.sends(PAGE, add="", code="early bird", **off)
    ana = shop.sells(shop.event(price=1050), seats=seats, code=" EarlyBird ")
    assert (ana.booking.status, shop.holds()) == ("confirmed", charged)
    assert "Promo code EARLYBIRD" in ana.sees(f"/receipt/{ana.payment.receipt_key}/")


@pytest.mark.parametrize("off", [{"percent_off": 100}, {"amount_off": 9999}, {"amount_off": 1451}])
def test_a_total_of_nothing_or_below_the_least_charge_skips_stripe(cast, shop, stripe, off):
    add_promo(cast.venue, "FREE", **off)
    stripe.is_down = True
    assert "You’re in" in shop.books(shop.event(), code="free").page


def test_a_code_that_will_not_do_says_why_and_holds_nothing(cast, shop):
    event, other = shop.event(), shop.event()
    add_promo(cast.venue, "THERE", percent_off=10, event=other)
    add_promo(cast.venue, "TODAY", percent_off=10, last_day=cast.venue.today())
    add_promo(cast.venue, "ONE", percent_off=10, most_seats=1)
    add_promo(cast.other_venue, "THEIRS", percent_off=10)
    cast.manager.sends(PAGE, end=add_promo(cast.venue, "ENDED", percent_off=10).pk)
    shop.wait(days=1)
    for code, says in {
        "THERE": "for another night",
        "TODAY": "has run out",
        "ONE": "only 1 more seat",
        "THEIRS": "do not know this promo code",
        "ENDED": "do not know this promo code",
    }.items():
        assert says in shop.books(event, seats=2, code=code).page
    assert (occupancy_of(event).taken, event.bookings.count()) == (0, 0)


def test_a_checkout_takes_up_a_limited_code_until_it_is_given_up(cast, shop):
    body = {"code": "TWO", "percent_off": 50, "most_seats": 2}
    assert cast.manager.post("venues/tap-room/promo-codes/", body).status_code == 201
    assert "already" in cast.manager.post("venues/tap-room/promo-codes/", body).text
    ana = shop.books(shop.event(), seats=2, code="TWO")
    later = shop.event()
    assert "used up" in shop.books(later, "Bo", code="TWO").page
    ana.backs_out()
    shop.sells(later, "Bo", code="TWO")
    assert cast.manager.get("venues/tap-room/promo-codes/").json()["results"][0]["used"] == 1


def test_a_seat_that_is_given_up_no_longer_counts(cast, shop):
    add_promo(cast.venue, "THREE", percent_off=50, most_seats=3)
    ana = shop.sells(event := shop.event(), seats=3, code="THREE")
    assert "used up" in shop.books(event, "Bo", code="THREE").page
    ana.drops_a_guest()
    assert "Seats: 2 of 3" in cast.manager.sees(PAGE)
    assert shop.sells(event, "Bo", code="THREE").payment.amount == 750
    assert "Seats: 3 of 3" in cast.manager.sees(PAGE)


def test_ending_a_code_that_has_been_used_asks_first(cast, shop):
    promo = add_promo(cast.venue, "HALF", percent_off=50)
    shop.sells(shop.event(), code="HALF")
    assert "HALF no longer works" in cast.manager.confirms(PAGE, end=promo.pk)


@pytest.mark.parametrize("days_later", [0, 6.5])
def test_an_added_seat_that_is_given_up_no_longer_counts(cast, shop, days_later):
    add_promo(cast.venue, "HALF", percent_off=50)
    ana = shop.sells(shop.event()).adds(1, code="HALF").pays().returns()
    assert "Seats: 1" in cast.manager.sees(PAGE)
    shop.wait(days=days_later)
    ana.drops_a_guest()
    assert "Seats: 0" in cast.manager.sees(PAGE)
