"""Tickets and pads follow the night on their streams alone, and find their way back to it."""

import re

import pytest
from playwright.sync_api import expect

from tests.journeys.pad import Pad
from tests.journeys.room import Room
from tests.running_site import headtable, migrated_environment

IPHONE = """
    window.asked = [];
    navigator.audioSession = { type: "auto" };
    Object.defineProperty(navigator, "wakeLock", { value: { async request() {
      asked.push(window.event?.type ?? "");
      if (!["click", "touchend"].includes(window.event?.type)) throw new Error("NotAllowedError");
      return (window.lock = { released: false });
    } } });
    const Context = AudioContext;
    window.AudioContext = function () { return (window.audio = new Context()); };
"""


def requests_of(page):
    """The list of what this page asks for from now on, once its stream is open."""
    expect(page.locator("html")).to_have_attribute("data-live", "on")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    return asked


def test_a_bell_a_result_and_a_new_round_cost_no_request(room_for, look):
    room = room_for(8)
    tickets = {name: room.phone(url) for name, url in room.tickets.items()}
    asked = [requests_of(each) for each in tickets.values()]
    room.start()
    winner, loser = room.names(2)[:2]
    ticket, pad = tickets[winner], room.pad(2)
    own_pad = Pad(room.phone(f"{room.tickets[winner]}score/"))
    asked += [requests_of(pad.page), requests_of(own_pad.page)]
    expect(ticket.locator("h1")).to_have_text("Table 2")
    look(ticket, "seated")

    room.enter(2, type="tally", score="two", team=1)
    room.bunco(1)
    expect(ticket.get_by_text("The bell has rung!").first).to_be_visible()
    pad.hears_bell()
    own_pad.hears_bell()
    room.enter(2, type="confirm")
    expect(ticket.locator("[data-part=seat]")).to_contain_text(
        re.compile("You won!.*Go to table 1")
    )
    expect(tickets[loser].locator("h1")).to_have_text("Not this time")
    look(ticket, "won")

    room.next()
    expect(ticket.locator("h1")).to_have_text("Table 1")
    expect(ticket.locator("[data-figure=wins]")).to_have_text("1")
    expect(own_pad.page.locator("#table-name")).to_have_text("Table 1")
    expect(pad.page.locator("#moves li")).to_have_count(4)
    look(ticket, "next round")
    assert [url for each in asked for url in each if "/static/" not in url] == []

    drawn = ticket.locator("[data-part=seat]").inner_text()
    ticket.reload()
    assert ticket.locator("[data-part=seat]").inner_text() == drawn
    own_pad.tap(1, "two")
    expect(room.pad(1).page.locator(".pad-score").first).to_have_text("2")


def test_a_name_is_text_on_a_ticket_that_draws_itself(room_for):
    room = room_for([f"<i>{each}</i> & co" for each in "abcd"])
    ticket = room.phone(next(iter(room.tickets.values())))
    requests_of(ticket)
    room.start()
    expect(ticket.locator(".seat-card strong")).to_contain_text("<i>")
    expect(ticket.locator(".seat-card i")).to_have_count(0)


def test_a_refusal_goes_with_its_round(room_for):
    room = room_for(8).start()
    pad = room.pad(2)
    requests_of(pad.page)
    pad.page.context.set_offline(True)
    pad.tap(1, "one")
    room.play_round().next()
    pad.page.context.set_offline(False)
    pad.stay()
    expect(pad.page.locator("#refusal")).to_contain_text("Round 1 was already settled")
    room.play_round().next()
    expect(pad.page.locator("#round-name")).to_contain_text("Round 3")
    expect(pad.page.locator("#refusal")).to_be_hidden()


@pytest.mark.embedded
def test_an_open_pad_follows_a_site_that_is_restored_to_an_earlier_state(
    start_site, new_phone, tmp_path
):
    site = start_site("--no-sample")
    room = Room(site, 8, new_phone=new_phone).start()
    pad = room.pad(2)
    pad.tap(1, "one")
    room.enter(2, type="tally", score="two", team=2)
    pad.shows(1, 2)
    assert headtable("backup", tmp_path / "backup.zip", env=site.env).returncode == 0
    pad.tap(1, "two", "two", "two")
    room.staff("POST", f"{room.path}night/start-round/", {"round": 1})
    room.staff("POST", f"{room.path}night/break/", {"round": 1, "minutes": 5})
    expect(pad.page.locator("[data-clock]")).to_be_visible()
    pad.page.wait_for_function("() => localStorage.getItem('headtable.taps') === '[]'")
    pad.shows(7, 2)

    site.server.terminate()
    site.server.wait()
    site.env["HEADTABLE_DATA"] = migrated_environment(tmp_path / "restored")["HEADTABLE_DATA"]
    assert headtable("restore", tmp_path / "backup.zip", env=site.env).returncode == 0
    site.start("--no-sample")
    pad.shows(1, 2)
    expect(pad.page.locator("[data-clock]")).to_be_hidden()
    room.bunco(1)
    pad.hears_bell()


def test_an_iphone_stays_awake_and_rings_on_silent_and_after_locking(room_for):
    room = room_for(8).start()
    phone = room.new_phone()
    phone.add_init_script(IPHONE)
    phone.goto(room.table(2)["url"])
    pad = Pad(phone)
    assert phone.evaluate("window.lock") is None
    pad.tap(1, "one")
    assert phone.evaluate("[lock.released, navigator.audioSession.type]") == [False, "playback"]

    phone.evaluate("lock.released = true; audio.suspend()")
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.wait_for_function("() => audio.state === 'running'")
    pad.tap(1, "one")
    assert phone.evaluate("lock.released") is False


def test_the_host_tests_the_bell_until_play_begins(room_for, look):
    room = room_for(8)
    ticket = room.phone(next(iter(room.tickets.values())))
    requests_of(ticket)
    host = room.host("")
    host.get_by_role("button", name="Test the bell").tap()
    expect(host.get_by_text("The bell rang on every")).to_be_visible()
    expect(ticket.locator(".bell-test")).to_contain_text("Tap here to turn on its sound")
    look(ticket, "untouched ticket")
    look(host, "door")
    ticket.locator(".bell-test").tap()

    room.start()
    pad, screen, host = room.pad(2), room.phone(room.night["screen_url"]), room.host()
    for page in (pad.page, screen):
        requests_of(page)
        expect(page.locator(".bell-test")).to_have_count(0)  # That test is old news.
    host.get_by_role("button", name="Test the bell").tap()
    expect(host.get_by_text("The bell rang on every")).to_be_visible()
    expect(ticket.locator(".bell-test")).to_contain_text("This is a test of the bell")
    for page in (pad.page, screen):
        expect(page.locator(".bell-test")).to_be_visible()
    look(pad.page, "pad")
    look(host, "console")
    pad.hears_bell(False)

    room.staff("POST", f"{room.path}night/start-round/", {"round": 1})
    expect(screen.locator(".bell-test")).to_have_count(0)
    expect(host.get_by_role("button", name="Test the bell")).to_have_count(0)


def test_her_own_pad_follows_a_round_that_is_taken_back(room_for, look):
    room = room_for(8).start()
    pad = Pad(room.phone(f"{room.tickets[room.names(1)[0]]}score/"))
    requests_of(pad.page)
    look(pad.page, "before the start")
    room.play_round().next()
    expect(pad.page.locator("#round-name")).to_contain_text("Round 2")
    room.staff("POST", f"{room.path}night/take-back/", {"round": 2})
    expect(pad.page.locator("#round-name")).to_contain_text("Round 1")
    pad.shows(21, 4)


def test_a_ticket_whose_stream_is_blocked_still_rings(room_for):
    room = room_for(8).start()
    ticket = room.new_phone()
    ticket.add_init_script("window.felt = []; navigator.vibrate = (each) => felt.push(each.length)")
    ticket.route("**/live/ticket/**", lambda route: route.abort())
    ticket.goto(next(iter(room.tickets.values())))
    ticket.locator("h1").tap()
    expect(ticket.locator("html")).to_have_attribute("data-live", "polling")
    expect(ticket.get_by_text("No connection")).to_be_hidden()
    room.bunco(1)
    ticket.wait_for_function("() => felt.includes(5)")


@pytest.mark.parametrize("is_listening", [True, False])
def test_an_open_ticket_learns_that_its_night_is_canceled(room_for, is_listening):
    room = room_for(4)
    ticket = room.phone(next(iter(room.tickets.values())))
    requests_of(ticket)
    hide = """(value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    if not is_listening:
        ticket.evaluate(hide, True)
    room.staff("POST", f"{room.path}cancel/", {})
    if not is_listening:
        ticket.evaluate(hide, False)
    expect(ticket.locator("[data-part=seat]")).to_contain_text("canceled")
    expect(ticket.locator("html")).not_to_have_attribute("data-live", re.compile("."))
