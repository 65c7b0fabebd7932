"""Two volunteers work a benefit's door on their phones, and the host counts their boxes."""

from playwright.sync_api import expect

from tests.journeys.door import Door, add_volunteer, count_box
from tests.journeys.steps import press, shows, unfold


def sell_from_a_price_list(room):
    """Give the room's night a price list, and book Ana's party of three and Bo."""
    room.staff("PATCH", room.path, {"seats": 40, "questions": ["Any allergies?"]})
    raffle = room.staff("POST", f"{room.path}raffles/", {"name": "50/50", "split": 50})["id"]
    price_list = {
        "tickets": [{"name": "Early bird", "price": 2500}, {"name": "Regular", "price": 3000}],
        "extras": [
            {"name": "Dinner", "price": 1200, "limit": 10},
            {"name": "3 raffle tickets", "price": 500, "raffle": raffle, "chances": 3},
        ],
        "donations": True,
    }
    dinner, chances = room.staff("PUT", f"{room.path}price-list/", price_list)["extras"]
    ana = {
        "name": "Ana Reyes",
        "email": "ana@example.com",
        "guests": ["Cy Featherstonehaugh-Lindqvist"],
        "seats": 3,
        "answers": {"Any allergies?": "Peanuts"},
        "extras": {dinner["id"]: 2, chances["id"]: 2},
        "donation": 10000,
    }
    for party in (ana, {"name": "Bo Okafor", "email": "bo@example.com"}):
        room.site.api("POST", f"{room.path}bookings/", party)


def test_two_volunteers_take_the_money_and_their_boxes_are_counted(room_for, examine):
    room = room_for(0)
    sell_from_a_price_list(room)
    host = room.host("")
    examine(host, "01-staff-door")
    unfold(host, "More for this night")
    press(host, "Benefit")
    press(host, "Volunteers")
    val, wyn = (Door(room.phone(add_volunteer(host, name))) for name in ("Val", "Wyn"))
    examine(host, "02-volunteers")
    examine(val.page, "03-her-door")

    val.admit("Bo Okafor")
    shows(val.page, "You have taken $25")
    expect(wyn.find("Bo Okafor")).to_contain_text("All paid")

    wyn.open_bill("Ana Reyes")
    examine(wyn.page, "04-bill")
    wyn.take(100, "Check")
    wyn.take(120)
    examine(wyn.page, "05-too-much")
    press(wyn.page, "Give her $11 in change")
    shows(wyn.page, "Took $109 in cash. Give her $11 in change.")
    press(wyn.page, "One more: 3 raffle tickets")
    press(wyn.page, "One more: 3 raffle tickets")
    press(wyn.page, "Sell, and take $10")
    shows(wyn.page, "Took $10 in cash.")
    wyn.undo_the_latest()
    wyn.give_chances(2)
    examine(wyn.page, "06-bill-after")
    wyn.admit("Ana Reyes")

    val.search("Pat Lund")
    shows(val.page, "Ticket for a walk-in")
    examine(val.page, "07-walk-in")
    val.walk_in("Pat Lund", "Regular · $30")
    val.take_cash()
    val.open_bill_with_no_seat("Sue Moss")
    val.sell({"Dinner": 11})
    shows(val.page, "Only 8 of “Dinner” are left.")
    examine(val.page, "08-refused")
    val.sell({"Dinner": 1}, gift=20)
    val.search("")
    shows(val.page, "5 here")
    examine(val.page, "09-everyone-in")
    press(val.page, "You have taken $87")
    shows(val.page, "Cash taken")
    examine(val.page, "10-her-takings")

    press(host, "See the cash boxes")
    count_box(host, "Val", 137, starting_cash=50)
    shows(host, "Cash: Exactly right")
    press(host, "Cash boxes")
    count_box(host, "Wyn", 104, checks=100)
    shows(host, "Cash: $5 short")
    examine(host, "11-a-box")
    press(host, "Cash boxes")
    shows(host, "Not counted")
    examine(host, "12-boxes")

    press(host, "Add a volunteer")
    press(host, "Wyn")
    shows(host, "Revoke her link")
    examine(host, "13-a-volunteer")
    press(host, "Revoke her link")
    shows(wyn.page, "This link does not open the door")
    press(host, "Wyn")
    press(host, "Make a new link")
    shows(host, "It is shown only now")
    examine(host, "14-her-link")


def test_a_tap_that_is_lost_is_named_and_can_be_made_again(room_for):
    room = room_for(0)
    sell_from_a_price_list(room)
    val = room.phone(add_volunteer(room.host("volunteers/"), "Val"))
    val.context.set_offline(True)
    press(val, "Take $25 cash")
    shows(val, "“Take $25 cash from Bo Okafor” did not reach the server")
    val.context.set_offline(False)
    val.wait_for_timeout(800)  # Any sooner, it would be the second half of a double tap.
    press(val, "Take $25 cash")
    shows(val, "You have taken $25")
    expect(val.locator("#door-error")).to_be_hidden()


def test_a_sale_with_no_signal_stays_on_its_page_and_is_made_once(room_for, look):
    room = room_for(0)
    sell_from_a_price_list(room)
    val = Door(room.phone(add_volunteer(room.host("volunteers/"), "Val")))
    val.open_bill("Bo Okafor")
    press(val.page, "One more: Dinner")
    val.page.context.set_offline(True)
    press(val.page, "Sell, and take $12")
    shows(val.page, "That did not reach the site.")
    look(val.page, "no signal")
    val.page.context.set_offline(False)
    val.page.get_by_role("button", name="Sell, and take $12").dblclick()
    shows(val.page, "Took $12 in cash.")
    press(val.page, "Guest list")
    shows(val.page, "You have taken $12")
