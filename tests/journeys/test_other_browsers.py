"""A night in real WebKit and real Firefox."""

import pytest

from core.players.names import short_name
from tests.journeys.other_browsers import Window, firefox, wait_for, webkit
from tests.journeys.room import Room


@pytest.mark.embedded
@pytest.mark.parametrize("start_browser", [webkit, firefox])
def test_a_night_is_played(start_browser, shared_site, tmp_path):
    with start_browser(tmp_path) as send:
        room = Room(shared_site, 8).start()
        name = room.names(1)[0]
        screen = Window(send, room.night["screen_url"])
        ticket = Window(send, room.tickets[name])
        pad = Window(send, f"{room.tickets[name]}score/")
        ticket.shows(short_name(room.names(1)[2]), ".partner")
        screen.shows("Find your table")

        pad.click("#start")
        screen.shows("Roll for ones")
        pad.click("#keys-2 [data-score=two]")
        pad.click("#keys-2 [data-score=one]")
        pad.shows("0 3", ".pad-score")
        pad.click("#undo")
        screen.shows("0 2", "[data-score]")

        pad.click("#keys-1 [data-score=bunco]")
        pad.click("#who-choices button")
        ticket.shows("The bell has rung!")
        screen.shows("The bell has rung!")
        pad.click("#confirm")
        room.enter(2, type="totals", score=[9, 4])
        wait_for(lambda: room.table(1)["phase"] == "confirmed", lambda: room.table(1))

        room.next()
        for window in (pad, ticket, screen):
            window.shows("Round 2")
        pad.shows("0 0", ".pad-score")

        room.play_round().finish()
        screen.shows("And now, the prizes", ".ceremony")
        room.skip_ceremony()
        screen.shows(short_name(name), ".awards")
