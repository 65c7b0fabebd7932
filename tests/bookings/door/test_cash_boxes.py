"""Each cash box is counted against its starting cash and its takings."""

from uuid import uuid4

import pytest

from bookings.door.cash_boxes import boxes_of, contents_of_boxes
from bookings.door.models import CashCount
from bookings.reservations.booking import cancel
from bookings.reservations.checkin import door_figures
from games.draws.drawing import draw
from tests.bookings.door.desks import staffs_door, volunteers_door, words
from tests.bookings.price_lists.benefit import now


def held(benefit):
    return {e.name: (e.cash, e.checks, e.other) for e in contents_of_boxes(benefit.event)}


def at_box(host, box, **fields):
    return words(host.person.sends(f"{host.path}cash-boxes/{box.pk}/", fields))


def test_each_taking_is_in_the_box_of_whoever_took_it(benefit, ana, val, wyn, host):
    val.takes(ana, "50")
    val.takes(ana, "12", "other")
    wyn.sells(ana, chances=1)
    host.takes(ana, "100", "check")
    assert held(benefit) == {"Val": (5000, 0, 1200), "Wyn": (500, 0, 0), "Staff": (0, 10000, 0)}
    assert sum(map(sum, held(benefit).values())) == door_figures(benefit.event).takings


def test_the_hosts_undo_comes_out_of_the_takers_box_and_a_refund_out_of_her_own(
    benefit, ana, val, host
):
    val.takes_all(ana)
    host.taps(unpaid=ana.own_ticket.pk)
    assert held(benefit) == {"Val": (14700, 0, 0), "Staff": (0, 0, 0)}
    host.on_bill(ana, purchase=ana.purchases.first().pk, to=0)
    host.taps(give_back=f"{ana.pk}:{now(ana).to_give_back}")
    assert held(benefit) == {"Val": (14700, 0, 0), "Staff": (-1200, 0, 0)}
    assert "More cash was given back" in host.person.sees(f"{host.path}cash-boxes/")
    host.on_bill(ana, undo=ana.takings.last().uid)
    host.on_bill(ana, undo=ana.takings.first().uid)
    assert held(benefit) == {"Val": (0, 0, 0), "Staff": (0, 0, 0)}


def test_two_share_a_box_and_one_can_be_moved_with_her_takings(benefit, ana, val, host):
    xi = volunteers_door(benefit, "Xi", box=val.volunteer.box_id)
    val.takes(ana, "50")
    xi.takes(ana, "20")
    assert held(benefit) == {"Val, Xi": (7000, 0, 0), "Staff": (0, 0, 0)}
    page = f"{host.path}volunteers/{xi.volunteer.pk}/"
    host.person.sends(page, save="", name="Xi", box=boxes_of(benefit.event)[-1].pk)
    assert held(benefit) == {"Val": (5000, 0, 0), "Staff, Xi": (2000, 0, 0)}
    for _twice in range(2):
        host.person.sends(page, save="", name="Xi", box="")
    assert held(benefit) == {"Val": (5000, 0, 0), "Xi": (2000, 0, 0), "Staff": (0, 0, 0)}


def test_a_count_is_over_or_short_and_a_recount_adds_a_record(ana, val, host):
    box, page = val.volunteer.box, uuid4()
    at_box(host, box, start="", starting_cash="50")
    val.takes(ana, "72")
    val.takes(ana, "100", "check")
    for _twice in range(2):
        said = at_box(host, box, count="", id=page, cash="117", checks="100")
    assert "Cash: $5 short Checks: Exactly right Counted $117, against $122." in said
    said = at_box(host, box, count="", id=page, cash="83", taken_out="40")
    assert said.index("Cash: $1 over") < said.index("Cash: $5 short")
    assert CashCount.objects.count() == 2


def test_a_count_stands_and_is_flagged_when_more_is_taken(ana, val, host):
    at_box(host, val.volunteer.box, count="", id=uuid4(), cash="0")
    assert "Cash: Exactly right" in host.sees("cash-boxes/")
    val.takes(ana, "5")
    assert "Changed since its count" in host.sees("cash-boxes/")
    assert CashCount.objects.get().cash_over == 0


def test_the_staffs_box_is_counted_through_the_api(benefit, cast, ana):
    benefit.takes(ana, 700)
    path = f"events/{benefit.event.pk}/cash-boxes/"
    (box,) = cast.host.get(path).json()["results"]
    path += f"{box['id']}/"
    assert cast.host.api("PATCH", path, {"starting_cash": 100}).json()["expected_cash"] == 800
    count = {"id": str(uuid4()), "cash": 900}
    first, again = (cast.host.post(f"{path}counts/", count).json() for _twice in range(2))
    assert (first["cash_over"], again) == (100, first)
    assert cast.host.post(f"{path}counts/", count | {"cash": 1}).json()["code"] == "id_reused"


def test_cash_handed_back_for_an_overpaid_check_comes_out_of_the_cash(benefit, ana, val, host):
    val.takes(ana, "28", "check")
    val.on_bill(ana, undo=ana.takings.get().uid)
    val.takes(ana, "200", "check", rest="owed_back:2800")
    assert "Give back $28 in cash" in host.sees()
    host.taps(give_back=f"{ana.pk}:2800")
    assert held(benefit) == {"Val": (0, 20000, 0), "Staff": (-2800, 0, 0)}
    host.on_bill(ana, step=ana.takings.last().uid, was="other")
    assert held(benefit) == {"Val": (0, 20000, 0), "Staff": (0, 0, -2800)}
    host.taps(not_given_back=f"{ana.pk}:{ana.takings.last().pk}")
    assert (held(benefit)["Staff"], now(ana).to_give_back) == ((0, 0, 0), 2800)


@pytest.mark.parametrize(
    ("method", "way"), [("cash", "in cash"), ("check", "by check"), ("other", "another way")]
)
def test_a_whole_payment_goes_back_as_it_came(benefit, ana, host, method, way):
    host.takes(ana, "172", method)
    cancel(ana)
    assert f"Give back $172 {way}" in host.sees()
    host.taps(give_back=f"{ana.pk}:17200")
    assert held(benefit) == {"Staff": (0, 0, 0)}


def test_a_drawn_sale_is_corrected_to_a_check_in_the_box_that_took_it(benefit, ana, val, wyn, host):
    val.sells(ana, chances=2)
    sale = ana.takings.get().uid
    draw(benefit.event, benefit.raffle, id=uuid4())
    owed = now(ana).owed
    assert "someone else recorded that" in wyn.on_bill(ana, step=sale, was="check")
    for _twice in range(2):
        page = host.on_bill(ana, step=sale, was="check")
    assert "$10 · Check 2 × 3 raffle tickets" in page
    assert "$10 · Cash" not in page
    assert (held(benefit)["Val"], held(benefit)["Staff"]) == ((0, 1000, 0), (0, 0, 0))
    assert (now(ana).owed, ana.takings.count()) == (owed, 3)


def test_undoing_a_corrected_sale_undoes_its_money(benefit, ana, val):
    val.sells(ana, dinners=1)
    sale = ana.takings.get().uid
    for method in ("check", "other"):
        val.on_bill(ana, step=sale, was=method)
    val.on_bill(ana, undo=sale)
    assert "has been undone since" in val.on_bill(ana, step=sale, was="cash")
    assert (held(benefit)["Val"], now(ana).owed, now(ana).to_give_back) == ((0, 0, 0), 17200, 0)


def test_a_bill_stops_saying_that_she_overpaid_once_it_is_given_back(benefit):
    host, ana = staffs_door(benefit), benefit.books(dinners=1)
    host.takes_all(ana)
    host.on_bill(ana, purchase=ana.purchases.get().pk, to=0)
    assert "Paid more than her bill" in host.sees()
    host.taps(give_back=f"{ana.pk}:1200")
    assert "Paid more than her bill" not in host.sees()
    assert "Nothing more to give back $12 given back" in host.sees()


def test_a_bill_does_not_say_that_she_overpaid_while_she_owes(benefit):
    host, ana = staffs_door(benefit), benefit.books(dinners=1)
    host.takes_all(ana)
    host.on_bill(ana, purchase=ana.purchases.get().pk, to=0)
    host.sells(ana, dinners=2, method="later")
    assert (now(ana).owed, now(ana).to_give_back) == (2400, 1200)
    assert "She also has money to get back" in host.sees()
    assert "Paid more than her bill" not in host.sees()
