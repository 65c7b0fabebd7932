"""The door sells extras, takes gifts, gives chances and lets in walk-ins."""

from uuid import uuid4

from bookings.products.models import Raffle, TicketKind
from bookings.reservations.models import Booking, Purchase, Taking
from tests.bookings.door.desks import staffs_door
from tests.bookings.price_lists.benefit import now


def test_a_sale_pays_for_itself_and_not_for_her_seats(benefit, ana, val):
    assert "Took $35 in cash." in val.sells(ana, chances=3, gift="20")
    assert (now(ana).owed, benefit.chances_in_the_draw()) == (17200, 9)


def test_undoing_a_sale_takes_back_its_money_and_its_chances(benefit, ana, val):
    val.sells(ana, chances=3)
    sale = ana.takings.get().uid
    for _twice in range(2):
        assert "Undone" in val.on_bill(ana, undo=sale)
    assert (now(ana).total, benefit.pot(), ana.takings.count()) == (17200, 0, 2)


def test_the_same_page_sells_again_only_if_it_was_changed(ana, val):
    page = uuid4()
    val.sells(ana, chances=1, id=page)
    assert "recorded already" in val.sells(ana, chances=1, id=page)
    val.sells(ana, chances=2, id=page)
    assert [each.amount for each in ana.takings.all()] == [500, 1000]


def test_a_price_that_changed_under_the_page_sells_nothing(ana, val):
    assert "the price list has changed" in val.sells(ana, dinners=1, **{"sale-prices": "old"})
    assert not Taking.objects.exists()


def test_someone_with_no_booking_is_listed_by_her_first_sale(benefit, val):
    assert "She has no seat." in val.sees("bills/new/?name=Sue")
    assert "Only 4 of “Dinner” are left." in val.sells(None, dinners=5, name="Sue")
    assert "Choose something first." in val.sells(None, name="Sue")
    assert not Booking.objects.exists()
    page = uuid4()
    for _twice in range(2):
        val.sells(None, gift="50", method="check", name="Sue", id=page)
    assert "0 of 40 booked" in val.sees()
    assert "Sue No seat Gift $50 paid" in val.sees()
    assert Taking.objects.get().method == "check"


def test_a_can_of_food_gives_chances_until_the_draw(benefit, ana, val):
    assert "She has 2 more chances in 50/50." in val.gives(ana, 2)
    val.gives(None, 1, name="Sue")
    assert (benefit.chances_in_the_draw(), benefit.pot()) == (3, 0)
    Raffle.objects.update(is_closed=True)
    assert "“50/50” has been drawn" in val.gives(ana, 2)
    assert "Give free chances" not in val.sees(f"bills/{ana.pk}/")


def test_a_walk_in_gets_the_kind_that_was_picked(benefit, val):
    at_the_door = TicketKind(name="At the door", price=3500, door_only=True)
    benefit.save(tickets=[benefit.early, benefit.regular, benefit.table, at_the_door])
    offered = val.sees("walk-in/?name=Pat")
    assert "At the door · $35 Early bird · $25 Regular · $30 Add “Pat”" in offered
    assert "1 × Regular $30 Take $30 cash" in val.lets_in(name="Pat", kind=benefit.regular.pk)
    assert "1 × At the door $35" in val.lets_in(name="Quinn")
    assert "2 here" in val.sees()


def test_a_walk_in_is_not_added_with_a_kind_that_has_sold_out(benefit, host):
    benefit.books("Bo", 3, benefit.early)
    assert "Nobody was added" in host.lets_in(name="Pat", kind=benefit.early.pk)
    assert Booking.objects.count() == 1


def test_only_staff_add_a_seat_to_a_full_night(benefit, val, host):
    benefit.event.seats = 1
    benefit.event.save()
    benefit.books("Bo")
    assert "the night is full. Ask the host." in val.lets_in(name="Pat")
    assert Booking.objects.count() == 1
    assert "now has 2 seats" in host.lets_in(name="Pat")


def test_a_volunteer_corrects_only_a_walk_ins_ticket(benefit, val, host):
    bo = benefit.books("Bo", ticket=benefit.regular)
    val.lets_in(name="Pat", kind=benefit.regular.pk)
    pat = Booking.objects.get(name="Pat")
    for each in (bo, pat):
        val.on_bill(each, seat=each.own_ticket.pk, kind=benefit.early.pk)
    assert (now(bo).owed, now(pat).owed) == (3000, 2500)
    host.on_bill(bo, seat=bo.own_ticket.pk, kind=benefit.early.pk)
    assert now(bo).owed == 2500


def test_staff_take_off_what_she_no_longer_wants(ana, host):
    tickets = ana.purchases.get(kind=Purchase.Kind.CHANCES)
    for _twice in range(2):
        assert "Take $167 cash" in host.on_bill(ana, purchase=tickets.pk, to=1)


def test_what_a_card_paid_for_needs_a_manager_and_a_yes(benefit, cast, ana, val, host):
    val.sells(ana, dinners=2, method="later")
    sold = ana.purchases.exclude(sale=None)
    sold.update(by_card=2400)
    take_off = {"purchase": sold.get().pk, "to": 0}
    assert "paid by card" in val.on_bill(ana, undo=sold.get().sale)
    assert "only a manager can refund it" in host.on_bill(ana, **take_off)
    assert "cannot be undone" in staffs_door(benefit, cast.manager).on_bill(ana, **take_off)
    assert sold.get().quantity == 2


def test_the_api_sells_to_a_supporter_once(benefit, cast):
    event, sue = f"events/{benefit.event.pk}/", {"id": str(uuid4()), "name": "Sue"}
    hers = f"bookings/{cast.host.post(f'{event}supporters/', sue).json()['id']}/"
    sale = {"id": str(uuid4()), "extras": {str(benefit.chances.pk): 2}, "method": "cash"}
    first, again = (cast.host.post(f"{hers}sales/", sale) for _twice in range(2))
    assert (first.status_code, first.json()) == (again.status_code, again.json())
    assert (first.json()["total"], first.json()["due"], benefit.pot()) == (1000, 0, 1000)
    assert cast.host.post(f"{hers}sales/", sale | {"donation": 1}).json()["code"] == "id_reused"
    assert cast.host.post(f"{hers}sales/{sale['id']}/undo/").json()["total"] == 0
    assert [each["name"] for each in cast.host.get(f"{event}supporters/").json()["results"]] == [
        "Sue"
    ]


def test_the_api_picks_and_changes_a_walk_ins_ticket(benefit, cast):
    pat = {"name": "Pat", "ticket": str(benefit.regular.pk)}
    ticket = cast.host.post(f"events/{benefit.event.pk}/walk-ins/", pat).json()
    assert Booking.objects.get().owed == 3000
    cast.host.api("PATCH", f"tickets/{ticket['id']}/", {"kind": str(benefit.early.pk)})
    assert Booking.objects.get().owed == 2500


def test_a_late_walk_in_is_offered_to_the_host_on_the_console(benefit, cast, val, host):
    benefit.books("Bo", 4, benefit.table)
    cast.host.post(f"events/{benefit.event.pk}/night/", {"players": "booked"})
    assert "the host seats her from the console" in val.lets_in(name="Pat Lund")
    assert "Pat Lund" in host.sees("night/")
    assert "she needs you to bring her in" in host.lets_in(name="Quin Ames")
