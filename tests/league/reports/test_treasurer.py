"""Test the treasurer's report against a night whose every sum is spelled out."""

import csv
from decimal import Decimal
from uuid import uuid4

import pytest

from bookings.causes.editing import add_sponsor
from bookings.causes.entries import add_entry
from bookings.payments.refunding import refund
from bookings.reservations import sales
from bookings.reservations.booking import cancel, reinstate, seat_now
from bookings.reservations.party_changes import hand_over
from bookings.reservations.takings import give_back, undo_taking, use_spare_money
from core.refusal import Refused
from games.draws.editing import add_prizes
from games.draws.pasting import Gift
from league.history.erasing import erase
from league.reports.ledger import ledger_of
from league.reports.treasurer import report_of
from tests.bookings.door.desks import words
from tests.bookings.payments.shop import Shop
from tests.bookings.price_lists.benefit import Benefit
from tests.bookings.price_lists.test_cards import pays
from tests.games.draws.gala import Gala
from tests.league.scenes import signed_in


@pytest.fixture
def event(cast, stripe, clock, online):
    shop = Shop(cast, stripe, clock)
    benefit = Benefit(cast, shop.event(40, entry="door"))
    ana = benefit.books("Ana", 8, benefit.table, dinners=2, chances=6, gift=10000)
    pays(shop, ana)  # $344, and her raffle tickets wait for the door.
    benefit.takes(ana, 3000)
    payment = pays(shop, benefit.books("Bo", 2))  # $50, of which $10 goes back.
    refund(payment, 1000, id=uuid4(), by=cast.owner.user)
    benefit.takes(benefit.books("=Cy", dinners=1, gift=2000), 3000, "check")  # She owes $27.
    benefit.takes(di := benefit.books("Di"), 3000)
    cancel(di)
    zoe = sales.add_supporter(benefit.event, "Zoe", id=uuid4())
    sales.sell(zoe, benefit.order(gift=25000), id=uuid4(), paid_by="other")
    add_entry(benefit.event, 60000, "Auction", "check", id=uuid4())
    add_entry(benefit.event, -15000, "Rent", "check", id=uuid4())
    add_sponsor(benefit.event, "Hill Hardware")
    return benefit.event


def test_it_says_what_was_raised_who_owes_and_whom_to_thank(event):
    report = report_of(event)
    assert {each.key: each.amount for each in report.by_source} == {
        "tickets": 22000 + 4000 + 2500,
        "extras": 2400 + 500,
        "raffles": 3000,
        "gifts": 35000,
        "other": 60000,
        "not_returned": 3000,
    }
    assert {each.key: each.amount for each in report.by_method} == {
        "card": 38400,
        "cash": 6000,
        "check": 63000,
        "other": 25000,
    }
    assert report.raised == ledger_of(event).net == 117400
    assert [(e.name, e.what, e.amount) for e in report.owing] == [("=Cy", "Dinner, Gift", 2700)]
    assert [(each.name, each.amount) for each in report.givers] == [("Zoe", 25000), ("Ana", 10000)]


def test_each_section_of_the_spreadsheet_adds_up(cast, event):
    assert "<strong>$1,174</strong> raised" in cast.manager.sees(f"/manage/e/{event.pk}/raised/")
    text = cast.manager.browser.get(f"/manage/e/{event.pk}/raised.csv").content.decode("utf-8-sig")
    rows = list(csv.reader(text.splitlines()))

    def total(section):
        return sum(Decimal(each[3]) for each in rows if each[0] == section)

    assert (total("By source"), total("By method"), total("Went out")) == (1324, 1324, -150)
    assert ["Still owed", "'=Cy"] in [each[:2] for each in rows]
    assert ["To thank", "Hill Hardware", "Sponsor", "", ""] in rows


def test_a_loss_is_not_said_to_be_raised(cast):
    event = Benefit(cast).event
    add_entry(event, -15000, "Rent", "check", id=uuid4())
    page = cast.manager.sees(f"/manage/e/{event.pk}/raised/")
    assert "<strong>$150</strong> short of covering the costs" in page


def test_the_ledger_says_what_each_taking_paid_for(event):
    said = {each.name: each.what for each in ledger_of(event).lines if each.kind == "door"}
    assert (said["=Cy"], said["Zoe"]) == ("1 seat · Dinner", "Gift")


def test_it_warns_of_money_that_may_have_to_go_back(cast):
    benefit = Benefit(cast)
    page = f"/manage/e/{benefit.event.pk}/raised/"
    benefit.takes(ana := benefit.books(ticket=benefit.regular), 3000)
    assert "go back" not in cast.owner.sees(page)
    benefit.takes(benefit.books("Bo", ticket=benefit.regular), 3500, "check")
    cancel(ana)
    assert "Of what came in, $35 was overpaid, or is for something" in cast.owner.sees(page)


def test_someone_who_erased_her_data_is_not_thanked_and_her_gift_still_counts(cast):
    benefit = Benefit(cast)
    zoe = sales.add_supporter(benefit.event, "Zoe Park", "zoe@example.com", id=uuid4())
    sales.sell(zoe, benefit.order(gift=2500), id=uuid4(), paid_by="cash")
    add_prizes(benefit.event, [Gift("Quilt", "Zoe Park"), Gift("Wine", "Joe")])
    erase(signed_in(zoe.email).user)
    report = report_of(benefit.event)
    assert [each.name for each in (*report.givers, *report.donors)] == ["Joe"]
    assert report.raised == 2500


@pytest.mark.parametrize("step", [reinstate, seat_now])
def test_the_booking_of_someone_who_erased_her_data_cannot_come_back(cast, step):
    ana = Benefit(cast).books("Ana", chances=1)
    erase(signed_in(ana.email).user)
    with pytest.raises(Refused, match="has erased her data"):
        step(ana)
    ana.refresh_from_db()
    assert not ana.is_active
    said = cast.manager.sees(f"/manage/e/{ana.event_id}/bookings/")
    assert "She erased her data." in said
    assert 'name="restore"' not in said
    assert 'name="seat"' not in said


def test_winnings_that_the_cash_box_could_not_pay_are_cash_from_elsewhere(cast):
    gala = Gala(cast)
    gala.sells(ana := gala.comes("Ana"), chances=6, paid_by="other")
    gala.draws(gala.raffle)
    page = words(cast.owner.sees(f"{gala.manage}money/"))
    assert ("Cash from elsewhere $15" in page, "In the cash box" in page) == (True, False)
    gala.takes(ana, 2000)
    assert "In the cash box $5" in words(cast.owner.sees(f"{gala.manage}money/"))


def test_a_gift_by_card_is_its_payers_after_she_hands_her_seat_on(cast, stripe, clock, online):
    shop = Shop(cast, stripe, clock)
    ana = Benefit(cast, shop.event(40)).books("Ana", gift=10000)
    pays(shop, ana)
    hand_over(ana.own_ticket, "Bo", "bo@example.com")
    (giver,) = report_of(ana.event).givers
    assert (giver.name, giver.email, giver.amount) == ("Ana", "ana@example.com", 10000)
    erase(signed_in("ana@example.com").user)
    assert report_of(ana.event).givers == []


def test_door_money_stays_under_its_payers_name_as_a_seat_is_handed_on(cast):
    benefit = Benefit(cast)
    benefit.takes(party := benefit.books("Ana"), 1000)
    hand_over(party.own_ticket, "Bo", "bo@example.com")
    hand_over(party.own_ticket, "Cy", "cy@example.com")
    benefit.takes(party, 500)
    undo_taking(party.takings.first())

    def said():
        return [(each.name, each.amount) for each in ledger_of(benefit.event).lines]

    assert said() == [("Ana", 1000), ("Cy", 500), ("Ana", -1000)]
    erase(signed_in("ana@example.com").user)
    assert said() == [("Former player", 1000), ("Cy", 500), ("Former player", -1000)]


@pytest.mark.parametrize("is_undone", [False, True])
def test_money_to_give_back_after_a_hand_over_names_its_payer(cast, is_undone):
    benefit = Benefit(cast)
    benefit.takes(party := benefit.books("Ana"), 1000)
    hand_over(party.own_ticket, "Bo", "bo@example.com")
    if is_undone:
        undo_taking(party.takings.first())
        benefit.takes(party, 1000)
    party.refresh_from_db()
    cancel(party)
    door = cast.manager.sees(f"/manage/e/{benefit.event.pk}/")
    ticket = cast.nobody.sees(party.own_ticket.get_absolute_url())
    assert "Give back $10 in cash" in door
    assert ("Ana paid, and then handed the seat on" in door) is not is_undone
    assert ("holds $10 of yours" in ticket) is is_undone
    assert ("ask the host who gets it back" in ticket) is not is_undone


def test_the_ledger_names_the_first_payer_beside_money_given_back_after_a_hand_over(cast):
    benefit = Benefit(cast)
    benefit.takes(party := benefit.books("Ana"), 1000)
    hand_over(party.own_ticket, "Bo", "bo@example.com")
    party.refresh_from_db()
    give_back(cancel(party))
    back = ledger_of(benefit.event).lines[-1]
    assert (back.name, back.amount) == ("Bo", -1000)
    assert back.what.startswith("Given back · Ana had paid, and handed the seat on")


def test_the_ledger_says_where_spare_money_went_until_that_is_undone(cast):
    benefit = Benefit(cast)
    benefit.takes(ana := benefit.books("Ana", ticket=benefit.regular), 3200, "check")
    sales.sell(ana, benefit.order(dinners=1), id=uuid4())
    moved = use_spare_money(ana)
    taken, used = ledger_of(benefit.event).lines
    assert used.what == "$2 of spare money put to a new use · Dinner"
    assert (used.amount, used.method) == (0, "")
    undo_taking(moved)
    assert ledger_of(benefit.event).lines == [taken]


def test_two_erased_bookers_are_not_taken_for_one_who_booked_twice(cast):
    game = cast.night()
    game.play_round().finish()
    for booking in game.night.event.bookings.all()[:2]:
        erase(signed_in(booking.email).user)
    door = cast.manager.sees(f"/manage/e/{game.id}/")
    assert "Former player" in door
    assert "Booked more than once" not in door
