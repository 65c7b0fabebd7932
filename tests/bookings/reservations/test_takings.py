"""Test the money at the door: taking it, undoing that, and giving it back."""

import re
from importlib import import_module

import pytest
from django.apps import apps

from bookings.events.planning import cancel_event
from bookings.reservations.booking import book, cancel, reinstate
from bookings.reservations.checkin import door_figures
from bookings.reservations.models import Ticket
from bookings.reservations.party import Party
from league.reports.ledger import ledger_of
from tests.cast import party


class Door:
    """A night at $5 a seat, with one party of four."""

    def __init__(self, cast):
        self.cast, self.event = cast, cast.event(entry="door", price=500)
        self.booking = book(self.event, Party("Ana", "ana@example.com", ("Bo", "Cy", "Di")))
        self.ana, self.bo, self.cy, self.di = self.booking.tickets.all()
        self.path = f"/manage/e/{self.event.pk}/"

    def button(self, name, of):
        """Return the fields that a button of the page now sends."""
        page = self.cast.host.sees(self.path)
        return {name: re.search(rf'name="{name}"\s+value="({of.pk}[^"]*)"', page)[1]}

    def send(self, fields):
        return self.cast.host.sends(f"{self.path}door/", fields)

    def press(self, name, *each):
        return [self.send(self.button(name, of)) for of in each][-1]

    @property
    def paid(self):
        return [each.paid for each in self.booking.tickets.all()]

    @property
    def here(self):
        return [each.player.name for each in self.booking.tickets.exclude(checked_in_at=None)]

    @property
    def amounts(self):
        return [each.amount for each in ledger_of(self.event).lines]


@pytest.fixture
def door(cast):
    return Door(cast)


def test_undoing_all_paid_leaves_those_who_had_paid_before(door):
    door.press("paid", door.ana, door.bo, door.booking)
    undo = door.button("unpaid", door.booking)
    for fields in (undo, undo, {"unpaid": door.booking.pk}):
        door.send(fields)
    assert (door.paid, door.amounts) == ([500, 500, None, None], [500, 500, 1000, -1000])
    taking, undone = list(door.event.takings.all())[2:]
    assert (undone.undoes, undone.by, undone.currency) == (taking, door.cast.host.user, "USD")


def test_undoing_all_here_leaves_those_who_were_here_before(door, clock):
    door.press("here", door.ana, door.bo, door.booking)
    undo = door.button("away", door.booking)
    for _ in range(2):
        door.send(undo)
    assert door.here == ["Ana", "Bo"]


def test_one_seat_of_a_partys_payment_is_undone_alone(door):
    door.press("paid", door.booking)
    undo_all = door.button("unpaid", door.booking)
    door.press("unpaid", door.bo)
    door.press("paid", door.bo)
    door.send(undo_all)
    assert (door.paid, door.amounts) == ([None, 500, None, None], [2000, -500, 500, -1500])


def test_an_old_page_takes_no_other_amount_and_undoes_no_later_payment(door):
    take_all = door.button("paid", door.booking)
    door.press("paid", door.bo)
    assert "the amount due is now $15" in door.send(take_all)
    undo = door.button("unpaid", door.bo)
    door.send(undo)
    door.press("paid", door.bo)
    assert "Nothing was undone" in door.send(undo)
    assert door.paid == [None, 500, None, None]


def test_a_dropped_seats_cash_stays_until_it_is_given_back(door, cast):
    door.press("paid", door.booking)
    change = f"{door.booking.get_absolute_url()}change/"
    fields = {"party": "", door.ana.pk.hex: "Ana", "drop": door.di.pk}
    assert "Ask the host" in cast.nobody.sends(change, fields)
    assert "$5 to give back" in cast.host.sends(change, fields)
    assert (door.amounts, door_figures(door.event).to_give_back) == ([2000], 500)
    door.press("give_back", door.booking)
    assert (door.paid, door.amounts) == ([500] * 3, [2000, -500])


def test_a_cancelled_party_gets_its_money_back_once_and_that_can_be_undone(door):
    door.press("paid", door.ana, door.bo)
    cancel(door.booking)
    give_back = door.button("give_back", door.booking)
    for _ in range(2):
        door.send(give_back)
    assert (door.paid, door.amounts) == ([None] * 4, [500, 500, -1000])
    undo = door.button("not_given_back", door.booking)
    reinstate(door.booking)
    door.press("paid", door.ana)
    for _ in range(2):
        door.send(undo)
    figures = door_figures(door.event)
    assert (door.paid, figures.takings, figures.to_give_back) == ([500, 500, None, None], 1500, 500)


def test_a_cancelled_nights_door_only_gives_money_back(door, cast):
    door.press("paid", door.ana)
    take = door.button("paid", door.bo)
    cancel_event(door.event)
    page = door.send(take)
    assert ("because this night is canceled." in page, 'name="paid"' in page) == (
        True,
        False,
    )
    for step in ("paid", "free", "checked_in"):
        answer = cast.host.api("PATCH", f"tickets/{door.bo.pk}/", {step: True})
        assert answer.json()["code"] == "event_cancelled"
    cast.host.post(f"bookings/{door.booking.pk}/give-back/")
    assert (door.amounts, door.here) == ([500, -500], [])


def test_the_ledger_says_who_when_and_how_and_counts_the_cash_box(door, cast):
    door.press("paid", door.bo, door.booking)
    door.press("unpaid", door.cy)
    ledger = cast.manager.get(f"events/{door.event.pk}/ledger/").json()
    assert [each["what"] for each in ledger["lines"]] == [
        "1 seat · Bo",
        "3 seats · Ana, Cy, Di",
        "Payment undone · 1 seat · Cy",
    ]
    assert {(each["by"], each["method"], bool(each["at"])) for each in ledger["lines"]} == {
        ("host@example.com", "cash", True)
    }
    assert (ledger["net"], ledger["cash_box"]) == (1500, 1500)
    assert '"host@example.com","Cash","-5.00"' in cast.manager.sees(f"{door.path}money.csv")


def test_money_that_came_by_a_payment_link_is_not_in_the_cash_box(cast):
    event = cast.event(entry="link", price=500, pay_url="https://example.com/pay")
    cast.host.sends(f"/manage/e/{event.pk}/door/", paid=book(event, party("Ana")).pk)
    assert (ledger_of(event).net, ledger_of(event).cash_box) == (500, 0)


def test_the_first_releases_marks_become_takings_that_read_as_they_did(door):
    bo = book(door.event, party("Ed"))
    marks = [(500, "door"), (700, "door"), (0, "gift"), (500, "card"), (500, "door")]
    for ticket, (paid, way) in zip(
        [*door.booking.tickets.all(), bo.own_ticket], marks, strict=True
    ):
        Ticket.objects.filter(pk=ticket.pk).update(paid=paid, paid_by=way)
    cancel(bo)
    migration = import_module("bookings.reservations.migrations.0003_takings_from_tickets")
    migration.add_takings(apps, None)
    assert [(each.what, each.amount, each.at) for each in ledger_of(door.event).lines] == [
        ("3 seats · 1 free", 1200, None),
        ("1 seat · Canceled, and not given back", 500, None),
    ]
    door.press("unpaid", door.bo)
    assert door_figures(door.event).takings == 1000


def test_a_refused_tap_names_the_guest_whose_button_it_was(cast):
    door = Door(cast)
    take = door.button("paid", door.bo)
    cast.manager.api("PATCH", f"events/{door.event.pk}/", {"price": 800})
    assert "Nothing was recorded for Bo, because the amount due is now $8" in door.send(take)
