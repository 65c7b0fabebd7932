"""Tickets and pads open with the server gone or hanging. Browsers treat 127.0.0.1 as HTTPS."""

import os
import signal

import pytest
from playwright.sync_api import expect

from tests.faults.servers import family
from tests.journeys.pad import Pad
from tests.journeys.room import Room
from tests.journeys.steps import press, shows
from tests.running_site import eventually

pytestmark = pytest.mark.embedded
KEPT = """async (path) => (await (await caches.match(path, {ignoreVary: true}))?.text()) ?? ''"""


def kept_copy(page):
    return page.evaluate(KEPT, page.url)


def signal_to(site, number):
    for pid in family(site.server):
        os.kill(pid, number)


def test_a_ticket_and_a_pad_open_with_no_signal(start_site, new_phone, examine):
    site = start_site("--no-sample")
    room = Room(site, 4, new_phone=new_phone)
    ticket_url = room.tickets["Ana Reyes"]
    phone = room.phone(ticket_url, service_workers="allow")
    eventually(lambda: "Ana Reyes" in kept_copy(phone))
    room.start()
    shows(phone, "Sit across from your partner")

    press(phone, "Keep score for my table")
    pad, pad_url = Pad(phone), f"{ticket_url}score/"
    pad.says("Round 1")
    room.play_round().next()
    pad.says("Round 2")
    pad.tap(1, "two")
    eventually(lambda: room.table(1)["score"] == [2, 0])
    pad.shows(2, 0)

    site.server.terminate()
    site.server.wait()
    phone.goto(ticket_url)
    shows(phone, "This is your ticket as it was")
    shows(phone, "Round 2 of 6".upper())  # The page itself was kept before the start.
    examine(phone, "ticket")

    phone.goto(site.url)
    shows(phone, "These open without it")
    examine(phone, "home")
    press(phone, "Score pad")
    expect(phone).to_have_url(pad_url)
    pad.says("Round 2")  # The page itself was kept in round 1.
    pad.tap(2, "one", "two")
    pad.shows(2, 3)
    pad.says("Taps waiting: 2")
    examine(phone, "pad")

    site.start("--no-sample")
    eventually(lambda: room.table(1)["score"] == [2, 3])

    signal_to(site, signal.SIGSTOP)  # Wifi that connects, and then carries nothing.
    try:
        phone.goto(ticket_url)
        shows(phone, "This is your ticket as it was")
    finally:
        signal_to(site, signal.SIGCONT)
    expect(phone.get_by_text("This is your ticket as it was")).to_be_hidden()
    shows(phone, "Round 2 of 6".upper())


def test_only_her_own_live_ticket_is_kept(room_for):
    room = room_for(2)
    hers, other = room.tickets.values()
    phone = room.phone(hers, service_workers="allow")
    eventually(lambda: kept_copy(phone))
    phone.goto(f"{hers}change/")
    phone.get_by_text("Hand my seat to a substitute").tap()
    phone.get_by_label("Her name").fill("Zoe")
    press(phone, "Hand her my seat")
    shows(phone, "Zoe has your seat")
    eventually(lambda: not kept_copy(phone))

    door = room.host("", service_workers="allow")
    assert "keep-offline" not in door.goto(other).headers
    assert "keep-offline" in phone.goto(other).headers


def test_a_ticket_can_be_put_on_the_home_screen(room_for):
    room = room_for(2)
    phone = room.phone(ticket := room.tickets["Ana Reyes"])
    read = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
    assert (read["errors"], read["manifest"]["startUrl"]) == ([], ticket)
    assert read["manifest"]["display"] == "kStandalone"
    assert {each["sizes"] for each in read["manifest"]["icons"]} == {"192x192", "512x512"}
    assert all(room.site.http.get(each["url"]).is_success for each in read["manifest"]["icons"])
    elsewhere = room.site.http.get("/manifest.webmanifest?start=//example.com/")
    assert elsewhere.json()["start_url"] == "/"
