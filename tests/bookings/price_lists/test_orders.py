"""Test ordering from a price list: its prices, its limits, and changes to it."""

from dataclasses import replace
from datetime import timedelta
from uuid import uuid4

import pytest

from bookings.events.copying import copy_event
from bookings.payments.promos import add_promo, promos_of
from bookings.price_lists.editing import remove_price_list
from bookings.products.models import TicketKind
from bookings.reservations.bills import bill_of
from bookings.reservations.booking import book, cancel, reinstate
from bookings.reservations.party import Party
from bookings.reservations.party_changes import correct_party, resize_party
from bookings.reservations.stock import Stock
from bookings.reservations.walk_ins import admit_newcomer
from core.refusal import Refused
from tests.bookings.price_lists.benefit import Benefit, now


def bill(booking):
    return [(each.name, each.quantity, each.amount) for each in bill_of(now(booking))]


def refusal(act, *args, **options):
    with pytest.raises(Refused) as refused:
        act(*args, **options)
    return refused.value.code, refused.value.reason


def test_the_api_sets_a_price_list_and_books_from_it(cast):
    event = cast.event(40)
    raffle, path = event.raffles.create(name="50/50", split=50), f"events/{event.pk}/"
    chances = {"name": "3 for $5", "price": 500, "raffle": str(raffle.pk), "chances": 3}
    sent = {
        "tickets": [
            {"name": "Early bird", "price": 2500, "until": "2020-01-01T00:00Z"},
            {"name": "Table of four", "price": 12000, "seats": 4},
        ],
        "extras": [chances],
        "donations": True,
    }
    saved = cast.owner.api("PUT", f"{path}price-list/", sent).json()
    early, table = (each["id"] for each in saved["tickets"])
    assert cast.owner.api("PUT", f"{path}price-list/", saved).json() == saved

    party = {"name": "Ana", "email": "ana@example.com", "guests": ["Bo", "Cy", "Di", "Eve"]}
    order = {"extras": {saved["extras"][0]["id"]: 6}, "donation": 10000}
    booking = cast.nobody.post(f"{path}bookings/", party | order).json()
    assert (booking["seats"], booking["total"], booking["due"]) == (8, 37000, 37000)
    ended = cast.nobody.post(f"{path}bookings/", party | {"ticket": early})
    assert (ended.status_code, ended.json()["code"]) == (409, "price_ended")
    assert table != early

    taking = {"id": str(uuid4()), "amount": 25000, "method": "check"}
    first, again = (cast.host.post(f"bookings/{booking['id']}/takings/", taking) for _ in "12")
    assert (first.status_code, first.json()) == (201, again.json())
    lines = cast.host.get(f"bookings/{booking['id']}/").json()["lines"]
    assert [(each["name"], each["due"]) for each in lines] == [
        ("Table of four", 0),
        ("3 for $5", 2000),
        ("Gift", 10000),
    ]


def test_a_night_with_one_price_sells_nothing_else(cast):
    path, party = f"events/{cast.event().pk}/bookings/", {"name": "Ana", "email": "a@example.com"}
    for more in ({"ticket": str(uuid4())}, {"extras": {str(uuid4()): 1}}, {"donation": 1}):
        assert cast.nobody.post(path, party | more).json()["errors"].keys() == more.keys()


def test_a_ticket_keeps_the_price_that_it_was_sold_at(cast):
    event = cast.event(40, entry="door", price=1000)
    before = book(event, Party("Zoe", ""), by_staff=True)
    benefit = Benefit(cast, event)
    ana = benefit.books(people=2, dinners=1)
    benefit.early.price = benefit.dinner.price = 9900
    benefit.save()
    benefit.save(tickets=[benefit.regular], extras=[])
    assert bill(before) == [("Seat", 1, 1000)]
    assert bill(ana) == [("Early bird", 2, 5000), ("Dinner", 1, 1200)]


def test_with_no_choice_she_gets_the_first_kind_that_is_on_sale(clock, benefit):
    assert bill(benefit.books("Ana", people=2)) == [("Early bird", 2, 5000)]
    assert bill(benefit.books("Bo", people=2)) == [("Regular", 2, 6000)]
    clock.shift(timedelta(days=2))
    assert bill(benefit.books("Cy")) == [("Regular", 1, 3000)]


def test_limits_name_what_is_left(benefit):
    benefit.books("Ana", people=2, dinners=3)
    assert refusal(benefit.books, "Bo", 2, benefit.early) == (
        "ran_out",
        "Only 1 of “Early bird” is left.",
    )
    assert refusal(benefit.books, "Bo", dinners=2)[1] == "Only 1 of “Dinner” is left."
    assert refusal(benefit.books, "Bo", chances=501)[0] == "invalid"
    benefit.dinner.limit = 2
    assert "has sold 3" in refusal(benefit.save)[1]
    assert benefit.event.bookings.count() == 1


def test_a_table_is_sold_whole_and_its_odd_cents_are_not_lost(benefit):
    benefit.table.price = 10001
    benefit.save()
    ana = benefit.books(ticket=benefit.table)
    assert (ana.seats, now(ana).total) == (4, 10001)
    assert refusal(resize_party, ana, 3)[0] == "sold_together"
    resize_party(ana, 5)
    assert bill(ana) == [("Table of four", 1, 10001), ("Early bird", 1, 2500)]
    benefit.table.seats = 6
    assert "its seats cannot change" in refusal(benefit.save)[1]


def test_a_waiting_party_holds_nothing_and_gets_what_is_left(cast):
    benefit = Benefit(cast, seats=4)
    benefit.books("Ana", people=2, dinners=3)
    bo = benefit.books("Bo", 2, benefit.regular)
    cy = benefit.books("Cy", 2, benefit.early, dinners=2, waitlist=True)
    assert Stock(benefit.event).left(benefit.dinner) == 1
    cancel(bo)
    assert now(cy).status == "offered"
    assert bill(cy) == [("Regular", 2, 6000), ("Dinner", 1, 1200)]
    assert cy.purchases.get().ran_out == 1


def test_a_restored_booking_cannot_pass_a_limit(benefit):
    ana = benefit.books("Ana", people=3, dinners=4)
    benefit.takes(ana, 12300)
    cancel(ana)
    bo = benefit.books("Bo", dinners=1)
    assert refusal(reinstate, ana)[0] == "ran_out"
    resize_party(bo, 1)
    bo.tickets.update(kind=benefit.regular)
    reinstate(ana)
    assert bill(ana) == [("Early bird", 3, 7500), ("Dinner", 3, 3600)]
    assert (now(ana).owed, now(ana).to_give_back) == (0, 1200)


def test_a_walk_in_pays_the_doors_price_which_nobody_can_book(benefit):
    door = TicketKind(name="At the door", price=3500, door_only=True)
    benefit.save(tickets=[door, benefit.regular])
    assert admit_newcomer(benefit.event, "Zoe").due == 3500
    assert bill(benefit.books()) == [("Regular", 1, 3000)]
    assert refusal(benefit.books, "Bo", ticket=door)[0] == "door_only"


def test_going_back_replaces_the_whole_order(benefit):
    ana = benefit.books(people=3, dinners=4, gift=500)
    party = Party("Ana", ana.email, order=benefit.order(benefit.table, dinners=4))
    for _tap in "12":
        correct_party(ana, party)
    assert bill(ana) == [("Table of four", 1, 11000), ("Dinner", 4, 4800)]
    correct_party(ana, replace(party, order=benefit.order()))
    assert bill(ana) == [("Early bird", 1, 2500)]
    benefit.takes(ana, 100)
    assert refusal(correct_party, ana, party)[0] == "already_paid"


@pytest.mark.parametrize("has_list", [False, True])
def test_a_promo_code_works_with_no_stripe(cast, has_list):
    event = cast.event(40, entry="door", price=2500)
    if has_list:
        Benefit(cast, event)
    add_promo(cast.venue, "TEN", percent_off=10, most_seats=2)
    path = f"events/{event.pk}/bookings/"
    party = {"name": "Ana", "email": "ana@example.com", "seats": 2, "code": "ten"}
    booking = cast.nobody.post(path, party).json()
    assert booking["due"] == 4500
    assert "used up" in cast.nobody.post(path, party | {"name": "Bo"}).text
    cancel(event.bookings.get())
    assert promos_of(cast.venue).get().used == 0


def test_a_copy_has_the_list_with_nothing_sold(benefit):
    benefit.books(people=3, dinners=4)
    copy = copy_event(benefit.event)
    stock = Stock(copy)
    assert [stock.left(each) for each in (*stock.kinds, *stock.extras)] == [3, None, None, 4, None]
    assert stock.extras[1].raffle == copy.raffles.get() != benefit.raffle
    assert stock.kinds[0].until.date() > benefit.early.until.date() + timedelta(days=5)
    remove_price_list(copy)
    assert not copy.ticket_kinds.exists()
    assert refusal(remove_price_list, benefit.event)[0] == "already_sold"


def test_the_events_own_price_follows_its_list(benefit):
    answer = benefit.cast.owner.api("PATCH", f"events/{benefit.event.pk}/", {"price": 100})
    assert "has a price list" in answer.json()["errors"]["price"][0]
    assert (benefit.event.entry, benefit.event.price) == ("door", 2500)


def test_a_party_that_names_no_kind_never_falls_back_on_a_larger_table(benefit):
    benefit.save(tickets=[benefit.early, benefit.table])
    benefit.books("Ana", 2)
    with pytest.raises(Refused, match="Only 1 of “Early bird” is left"):
        benefit.books("Bo", 2)
    assert benefit.books("Cy", 4).total == 11000
