"""From a site's first start to a player's history, on phones."""

import os
import re
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from core.players.names import short_name
from games.rules.nightfile import read_night
from games.rules.replay import replay
from tests.journeys.pad import Pad
from tests.journeys.steps import fill_in, press, shows
from tests.names import NAMES, email_of

# The choice in the form, the rounds, where table 2's winners go, and the prizes.
HOUSES = {
    "bar": ("Bar night", 6, 1, ["A gift"] * 2),
    "bunny": ("Bunny", 18, 1, ["$24", "$18", "$9", "$9"]),
    "tiara": ("Tiara", 18, 3, ["$30", "$25", "$5"]),
}


def publish(site, host, choice, look):
    host.goto(site.printed_link("welcome"))
    look(host, "01-welcome")
    host.get_by_label("Your email").fill("owner@example.com")
    press(host, "Become the owner")
    shows(host, "Your venues")
    look(host, "02-venues")
    press(host, "Open your venue")
    host.get_by_label("Name of your bar or club").fill("The Tap Room")
    expect(host.get_by_label("Time zone")).to_have_value("America/Chicago")
    look(host, "03-new-venue")
    press(host, "Open the venue")
    shows(host, "Nothing is planned")
    look(host, "04-dashboard")
    press(host, "Plan a night")
    host.get_by_label("Date", exact=True).fill(f"{datetime.now(UTC) + timedelta(days=7):%Y-%m-%d}")
    host.get_by_label("Seats").fill("12")
    host.get_by_role("radio", name=choice).check()
    look(host, "05-new-night")
    press(host, "Publish this night")
    shows(host, "Published")
    look(host, "06-published")
    return host.locator(".web-address").get_attribute("href")


def book_everyone(site, new_phone, url, look):
    """Gives each player's ticket link. The form needs no JavaScript."""
    guest, thirteenth, tickets = new_phone(java_script_enabled=False), new_phone(), {}
    thirteenth.goto(url)
    look(thirteenth, "07-event")
    for name in NAMES:
        guest.goto(url)
        fill_in(guest, name)
        shows(guest, "You’re in!")
        shows(guest, name)
        tickets[name] = guest.url
    fill_in(thirteenth, "Mae Whitlock")
    shows(thirteenth, "This night is full")
    look(thirteenth, "08-full")
    for name, link in tickets.items():
        assert link in site.mail_to(email_of(name), "Your ticket")
    assert len(site.mails()) == 12
    return tickets


def seat_everyone(host, player, look):
    look(player, "09-ticket")
    host.reload()
    for number, name in enumerate(NAMES, 1):
        press(host, f"Check in {name}")
        shows(host, f"{number} here")
    look(host, "10-door")
    press(host, "Start the night with 12 players")
    shows(host, "Round 1 of")
    shows(player, "Sit across from your partner")
    look(player, "11-seat-card")


def open_pads(host, new_phone, tickets, look):
    console = host.url
    press(host, "Paper and codes")
    press(host, "Table cards")
    shows(host, "Scan to keep score")
    look(host, "12-table-codes")
    links = [link.get_attribute("href") for link in host.locator(".table-card a").all()]
    pads = [Pad(new_phone()) for _ in range(3)]
    for pad, link in zip(pads, links, strict=True):
        pad.page.goto(link)
        pad.says("Find your seats")
    host.goto(console)
    reader = new_phone(java_script_enabled=False)
    for name, link in tickets.items():
        reader.goto(link)
        table = int(reader.locator("h1").inner_text().removeprefix("Table "))
        team = {short_name(name), reader.locator(".partner strong").inner_text()}
        assert team in [set(pads[table - 1].names(number)) for number in (1, 2)]
    return pads


def play_first_round(host, player, pads, look):
    head, middle, bottom = pads
    look(head.page, "13-pad")
    press(head.page, "Ring the starting bell")
    bottom.says("Roll for ones")
    middle.tap(1, "two", "mini", "one")
    middle.tap(2, "two", "two")
    middle.shows(8, 4)
    middle.undo()
    middle.shows(8, 2)
    expect(host.locator("[data-table='2'] [data-score]")).to_have_text(["8", "2"])
    bottom.tap(1, "one", "one")
    bottom.tap(2, "two")
    look(middle.page, "14-pad-playing")
    look(host, "15-console")

    head.tap(2, "bunco")
    bottom.hears_bell()
    head.undo()
    for pad in pads:
        pad.hears_bell(False)
    head.key(1, "bunco").tap()
    look(head.page, "16-who")
    head.page.locator("#who-choices button").first.tap()
    for pad in pads:
        pad.hears_bell()
    shows(player, "The bell has rung!")
    shows(host, "The bell has rung!")
    shows(host, "Waiting for a winner at table 3.")
    bottom.says("It’s a tie!")
    for page, name in [
        (bottom.page, "17-tie"),
        (middle.page, "18-bell"),
        (host, "19-console-bell"),
    ]:
        look(page, name)
    bottom.page.locator("[data-winner='2']").tap()
    for pad in pads:
        pad.confirm()
    shows(host, "3 of 3 have confirmed")
    look(middle.page, "20-confirmed")
    shows(player, "Next round:")
    look(player, "20-where-next")


def play_through_api(staff, path, rounds):
    night = staff("GET", path)
    for number in range(night["round"], rounds + 1):
        for table in reversed(night["tables"]):
            score = [21, 4] if table["number"] == 1 else [number, number + 1]
            entry = {"id": str(uuid4()), "round": number, "type": "totals", "score": score}
            staff("POST", f"tables/{table['key']}/entries/", entry)
        if number < rounds:
            staff("POST", f"{path}next/", {"round": number})


# The houses are shared between the two ways to run. The API's journey plays all three on each.
@pytest.mark.parametrize(
    "preset", ["bunny"] if os.environ.get("DATABASE_URL") else ["bar", "tiara"]
)
def test_a_whole_night(start_site, new_phone, look, preset):
    choice, rounds, winners_go_to, rewards = HOUSES[preset]
    site = start_site("--no-sample")
    host, player = new_phone(timezone_id="America/Chicago"), new_phone()

    event_url = publish(site, host, choice, look)
    tickets = book_everyone(site, new_phone, event_url, look)
    player.goto(tickets["Ana Reyes"])
    seat_everyone(host, player, look)
    pads = open_pads(host, new_phone, tickets, look)
    for page in [host, player, *(pad.page for pad in pads)]:
        page.evaluate("window.neverReloaded = true")
    play_first_round(host, player, pads, look)
    assert host.evaluate("window.neverReloaded")

    winners = pads[1].names(1)
    pads[1].says(f"go to table {winners_go_to}")
    press(host, "Start round 2")
    for pad in pads:
        pad.says("Round 2. Are you still at table")
        pad.shows(0, 0)
    for name in winners:
        pads[1].says(f"{name} to table {winners_go_to}")
    arrived_at = pads[winners_go_to - 1]
    assert [len(set(winners) & set(arrived_at.names(team))) for team in (1, 2)] == [1, 1]
    shows(player, "Roll for twos")
    (her_table,) = [n for n, pad in enumerate(pads, 1) if "Ana R." in pad.names(1) + pad.names(2)]
    shows(player, f"Table {her_table}")
    look(pads[1].page, "21-move")
    assert all(page.evaluate("window.neverReloaded") for page in [player, *(p.page for p in pads)])

    page = site.http.get(event_url).headers["Location"]  # What she shared is its short address.
    staff, path = site.staff(), f"events/{page.split('/')[-2]}/night/"
    play_through_api(staff, path, rounds)
    press(host, "End the night and give prizes")
    expect(host.locator("[data-prize] .reward")).to_have_text(rewards)
    scored = replay(read_night(staff("GET", f"{path}file/")))
    assert len(scored["rounds"]) == rounds
    for category in ("most_buncos", "most_wins"):
        names = host.locator(f"[data-prize={category}] strong")
        expect(names).to_have_text(scored["leaders"][category])
    shows(player, "Thanks for playing!")
    shows(player, "Standings:")
    pads[0].says("That’s the night!")
    look(host, "22-results")
    look(player, "23-her-results")

    anyone = new_phone()
    anyone.goto(event_url)
    press(anyone, "See other nights and standings")
    shows(anyone, "season")
    look(anyone, "24-venue")
    press(anyone, "See the standings")
    for name, card in scored["cards"].items():
        row = anyone.get_by_role("row", name=short_name(name))
        expect(row.locator("td").last).to_have_text(str(card["wins"]))
    look(anyone, "25-standings")

    press(player, "See all my nights")
    player.get_by_label("Your email").fill("Ana.Reyes@example.com")
    look(player, "26-sign-in")
    press(player, "Send me a code")
    code = re.search(r"\d{6}", site.mail_to("ana.reyes@example.com", "code"))[0]
    player.get_by_label("Six-digit code").fill(code)
    look(player, "27-code")
    player.get_by_role("button", name="Sign in").tap()
    shows(player, "1 night played")
    shows(player, "Won {wins}, lost {losses}".format(**scored["cards"]["Ana Reyes"]))
    look(player, "28-history")
    assert "ERROR" not in site.output
