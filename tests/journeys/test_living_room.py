"""A laptop on a wifi: plain HTTP, under a name that is not localhost."""

from config.addresses import lan_addresses
from tests.journeys.api_night import booked_event, bunco, enter, open_venue, started
from tests.journeys.pad import Pad
from tests.journeys.steps import fill_in, press, shows


def test_a_phone_books_and_keeps_score_as_she_moves(start_site, new_phone, look):
    site = start_site("--host=0.0.0.0", "--no-sample", embedded=True)
    for address in lan_addresses():
        assert f"http://{address}:{site.port}" in site.output
        assert "█" in site.output
    staff = site.staff()
    open_venue(staff)
    event, _ = booked_event(site, staff, 7, preset="tiara")
    phone = new_phone()
    phone.goto(event["url"].replace("127.0.0.1", "laptop.test"))
    assert not phone.evaluate("isSecureContext")
    fill_in(phone, "Mae Whitlock")
    shows(phone, "You’re in!")

    tables, mae = started(staff, event)["tables"], {"name": "Mae Whitlock"}
    hers, other = tables if mae in tables[0]["seats"] else reversed(tables)
    team = hers["seats"].index(mae) % 2 + 1
    press(phone, "Keep score for my table")
    pad = Pad(phone)
    pad.says(f"You are at table {hers['number']}")
    look(phone, "own-pad")

    phone.context.set_offline(True)
    pad.tap(team, "two", "two", "one")
    pad.undo()
    pad.shows(*([4, 0] if team == 1 else [0, 4]))
    pad.says("Waiting to send: 4")
    look(phone, "offline")
    phone.context.set_offline(False)
    bunco(site, other)
    pad.confirm()
    pad.says("go to table")
    assert max(site.api("GET", f"tables/{hers['key']}/")["score"]) == 4

    staff("POST", f"events/{event['id']}/night/next/", {"round": 1})
    pad.says(f"You are at table {other['number']}")
    enter(site, other, 2, type="tally", score="one", team=2)
    pad.shows(0, 1)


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
    pad.says("Roll for twos")
    shows(laptop, "Round 2 of 6")
    look(laptop, "sample-console")
    press(laptop, "Remove the sample")
    shows(laptop, "The sample venue has been removed.")
