"""Phones that lose touch, and mistakes that the room has already heard."""

import pytest

from tests.journeys.pad import Pad
from tests.journeys.steps import press, shows
from tests.running_site import eventually

pytestmark = pytest.mark.embedded
IS_KEPT = "async (path) => Boolean(await caches.match(path, {ignoreVary: true}))"


def all_sent(pad):
    return pad.page.evaluate("localStorage['headtable.taps']") == "[]"


def test_a_second_phone_takes_over_from_one_with_no_signal(room_for, look):
    room = room_for(8).start()
    first, second, host = room.pad(2), room.pad(2), room.host()
    first.tap(2, "one")
    second.shows(0, 1)
    first.page.context.set_offline(True)
    first.tap(1, "two", "bunco")
    second.page.get_by_role("button", name="Take over").tap()
    second.tap(1, "two", "bunco")
    eventually(lambda: all_sent(second))
    first.page.context.set_offline(False)
    eventually(lambda: all_sent(first))
    first.says("Another phone took over")
    first.shows(23, 1)
    first.says("is keeping score")
    look(first.page, "relieved")
    shows(host, "whether these were entered again")
    eventually(lambda: host.locator("[name=ticked]").count() == 2)
    look(host, "console")
    press(host, "Drop them all")
    assert room.table(2)["score"] == [23, 1]


def test_a_bunco_that_was_undone_with_no_signal_rings_no_bell(room_for):
    room = room_for(8).start()
    pad = room.pad(1)
    pad.tap(1, "one")
    eventually(lambda: all_sent(pad))
    version = room.table(1)["night_version"]
    pad.page.context.set_offline(True)
    pad.tap(2, "bunco")
    pad.undo()
    pad.tap(2, "two")
    pad.page.context.set_offline(False)
    eventually(lambda: all_sent(pad))
    pad.shows(1, 2)
    assert room.table(1)["night_version"] == version


def test_a_mistaken_bell_stands_only_while_something_holds_it(room_for, look):
    room = room_for(8).start()
    head, lower, host = room.pad(1), room.pad(2), room.host()
    screen = room.phone(room.night["screen_url"], viewport={"width": 1280, "height": 720})
    lower.tap(1, "two")
    head.tap(1, "bunco")
    lower.confirm()
    eventually(lambda: room.table(2)["done"])
    head.undo()
    for name, page in {"pad": head.page, "console": host, "screen": screen}.items():
        shows(page, "Table 2 has confirmed.")
        look(page, name)
    lower.undo()
    head.hears_bell(False)

    head.tap(1, "bunco")
    lower.confirm()
    shows(host, "1 of 2 have confirmed")
    host.locator("#bell-fold summary").tap()
    look(host, "fold")
    press(host, "Take back the bell")
    lower.says("Keep rolling until the bell")
    head.shows(0, 0)


def test_a_ticket_that_was_opened_on_the_way_to_the_pad_is_kept(room_for):
    room = room_for(4).start()
    ticket = room.tickets["Ana Reyes"]
    phone = room.new_phone(service_workers="allow")
    # She leaves her ticket before its scripts have run.
    phone.route("**/keep*.js", lambda route: route.abort(), times=1)
    phone.goto(ticket)
    press(phone, "Keep score for my table")
    Pad(phone).says("Round 1")
    eventually(lambda: all(phone.evaluate(IS_KEPT, url) for url in (ticket, phone.url)))
