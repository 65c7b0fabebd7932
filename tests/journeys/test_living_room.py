"""A laptop on a wifi: plain HTTP, under a name that is not localhost."""

import pytest

from config.server.addresses import lan_addresses
from tests.journeys.pad import Pad
from tests.journeys.room import Room
from tests.journeys.steps import fill_in, press, shows


@pytest.mark.embedded
def test_a_phone_books_and_keeps_score_for_a_whole_round_as_she_moves(start_site, new_phone, look):
    site = start_site("--host=0.0.0.0", "--no-sample", embedded=True)
    for address in lan_addresses():
        assert f"http://{address}:{site.port}" in site.output
        assert "█" in site.output
    room = Room(site, 7, preset="tiara", new_phone=new_phone)
    phone = room.phone(room.event["url"].replace("127.0.0.1", "laptop.test"))
    assert not phone.evaluate("isSecureContext || crypto.randomUUID || navigator.wakeLock")
    fill_in(phone, "Mae Whitlock")
    press(phone, "Try a practice round")
    pad = Pad(phone)
    pad.says("Nothing here counts")
    pad.tap(1, "two", "bunco")
    pad.hears_bell()
    look(phone, "practice")
    phone.go_back()

    room.start()
    hers, other = (1, 2) if "Mae Whitlock" in room.names(1) else (2, 1)
    team = room.names(hers).index("Mae Whitlock") % 2 + 1
    press(phone, "Keep score for my table")
    pad.says(f"You are at table {hers}")
    look(phone, "own-pad")
    room.enter(other, type="tally", score="one", team=1)
    pad.tap(team, "two", "one", "mini")
    pad.undo()
    pad.tap(team, "bunco")
    pad.hears_bell()
    pad.confirm()
    pad.says(f"go to table {other}")
    assert max(room.table(hers)["score"]) == 24

    room.next()
    pad.says(f"You are at table {other}")
    room.enter(other, type="tally", score="one", team=2)
    pad.shows(0, 1)


@pytest.mark.embedded
def test_a_newcomer_plays_a_round_of_the_sample(start_site, new_phone, look):
    site = start_site(embedded=True)
    pad, laptop = Pad(new_phone()), new_phone()
    pad.page.goto(site.printed_link("t"))
    pad.tap(1, "mini", "mini", "mini", "mini", "one")
    pad.hears_bell()
    pad.confirm()
    laptop.goto(site.printed_link("welcome"))
    laptop.get_by_label("Your email").fill("owner@example.com")
    for step in ("Become the owner", "The Lucky Three", "Tonight’s game", "Start round 2"):
        press(laptop, step)
    pad.says("Round 2. Are you still")
    shows(laptop, "Round 2 of 6")
    look(laptop, "sample-console")
    press(laptop, "Remove the sample")
    press(laptop, "Yes, remove it")  # She has played in it.
    shows(laptop, "The sample venue has been removed.")
