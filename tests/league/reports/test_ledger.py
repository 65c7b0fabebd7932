import csv
from dataclasses import replace
from decimal import Decimal
from uuid import uuid4

from bookings.payments.promos import add_promo
from bookings.payments.refunding import refund
from bookings.reservations import checkin
from bookings.reservations.booking import book
from games.nights.hosting.rule_changes import choose_rules
from games.nights.hosting.starting import Players, start_night
from games.nights.house import House
from games.rules.prizes import Category, Prize, PrizeList, TieBreak
from tests.bookings.payments.shop import Shop
from tests.cast import Game, party


def test_it_adds_up_across_cards_the_door_refunds_and_the_pot(cast, stripe, clock):
    shop = Shop(cast, stripe, clock)
    add_promo(cast.venue, "THIRD", percent_off=33)
    event = shop.event(12, price=1050)
    prizes = (
        Prize(Category.MOST_WINS, share=70, tie=TieBreak.SPLIT),
        Prize(Category.MOST_LOSSES, share=30),
    )
    choose_rules(event, replace(House.of(event), prizes=PrizeList(prizes, stake=335)))
    shop.sells(event, "Ana", 4).drops_a_guest()  # 42.00, less 10.50.
    bo = shop.sells(event, "=Bo", 2, code="THIRD")  # 14.06, less 1.01.
    refund(bo.payment, 101, id=uuid4(), by=cast.owner.user)
    checkin.mark_paid(book(event, party("Cy", 2), by_staff=True).tickets.all(), 1050)
    book(event, party("Di"), by_staff=True, free=True)
    Game(start_night(event, Players.BOOKED)).play_round().finish()

    ledger = cast.manager.get(f"events/{event.pk}/ledger/").json()
    # The pot is 8 times 3.35. Four winners split 70% of it, and four losers have yet to roll off.
    assert ledger["totals"] == {
        "card": 5606,
        "refund": -1151,
        "door": 2100,
        "pot": 2680,
        "prize": -1876,
    }
    assert (ledger["net"], ledger["owed"]) == (7359, 804)
    assert shop.holds() == 5606 - 1151
    assert "$73.59" in cast.manager.sees(f"/manage/e/{event.pk}/money/")
    sheet = cast.manager.sees(f"/manage/e/{event.pk}/money.csv").splitlines()
    rows = list(csv.DictReader(sheet))
    assert sum(Decimal(each["Amount (USD)"]) for each in rows) == Decimal("73.59")
    assert "=Bo" not in [each["Name"] for each in rows]
    (night,) = cast.manager.get("venues/tap-room/report/").json()["results"]
    assert night["takings"] == 5606 - 1151 + 2100
