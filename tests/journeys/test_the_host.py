"""What a host does in an evening, and days after it."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from core.players.names import short_name
from tests.journeys.steps import press, shows
from tests.names import NAMES

TV = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False}


@pytest.mark.embedded
def test_the_tiara_night_with_14_people(room_for, look):
    room = room_for(14, preset="tiara")
    host, her = room.host(""), room.phone(room.tickets["Ana Reyes"])
    expect(host.get_by_label("2 sit out each round")).to_be_checked()
    press(host, "Start the night with 14 players")
    shows(host, "Sitting out:")
    screen, sat_out = room.phone(room.night["screen_url"], **TV), Counter()
    shows(screen, "Find your table")
    look(screen, "seats")
    for number in range(1, 19):
        out = [each["name"] for each in room.night["sitting_out"]]
        sat_out.update(out)
        assert (len(out), len(room.night["tables"])) == (2, 3)
        if "Ana Reyes" in out:
            shows(her, "You sit this round out")
        if number == 2:
            roller = short_name(room.names(3)[1])
            room.bunco(3, seat=2)
            expect(screen.locator("#cheer")).to_have_text(f"Bunko!{roller}, table 3")
            expect(screen.locator(".holder")).to_have_text(f"Tiara{roller}")
            look(screen, "bunko")
            for table in (1, 2):
                room.enter(table, type="roll_off", winner=1)
                room.enter(table, type="confirm")
            look(screen, "confirmed")
            press(host, "Start round 3")
            shows(host, "Round 3 of 18")
        else:
            room.play_round()
            if number < 18:
                room.next()
    assert (len(sat_out), set(sat_out.values())) == (14, {2, 3})
    press(host, "End the night and give prizes")
    shows(screen, "And now, the prizes")
    press(host, "Skip the ceremony")
    expect(screen.locator(".reward")).to_have_text(["$30", "$25", "$5"])
    expect(screen.locator("[data-prize=most_buncos] strong")).to_have_text(roller)
    look(screen, "prizes")


@pytest.mark.embedded
def test_a_late_arrival_a_leaver_and_a_round_taken_back(room_for, look):
    room = room_for(7).start()
    host, leaver = room.host(), room.phone(room.tickets["Bo Okafor"])
    # With the clock held still, the page after her tap stays inside the time of a double tap.
    host.clock.pause_at(host.evaluate("Date.now()") / 1000 + 60)
    host.get_by_role("button", name="Ring the starting bell").dispatch_event("click")
    end = host.get_by_role("button", name="End the round now")
    expect(end).to_have_css("pointer-events", "none")
    host.clock.resume()
    expect(end).to_have_css("pointer-events", "auto")
    press(host, "Players and seats")
    host.get_by_label("Someone new").fill("Zed Young")
    press(host, "Add her to the game")
    shows(host, "Joins in the next round")
    press(host, "Take out Bo Okafor")
    shows(host, "leaves after this round")
    look(host, "players")
    newcomer = room.phone(
        room.site.url + host.get_by_role("link", name="her link").last.get_attribute("href")
    )
    shows(newcomer, "You join in the next round")

    room.play_round().next()
    shows(newcomer, "You play")
    shows(leaver, "You are not playing")
    host.goto(f"{room.site.url}{room.manage}night/")
    host.get_by_text("Pressed too soon?").tap()
    press(host, "Take back round 2")
    shows(host, "Round 1 of 6")
    shows(leaver, "Stay put for now")


@pytest.mark.embedded
def test_a_three_way_prize_tie_and_a_correction_after_the_prizes(room_for, look):
    room = room_for(4, preset="tiara").start()
    *leaders, fourth = room.names(1)
    room.enter(1, type="totals", score=[42, 21], buncos=[1, 1, 1, 0])
    host, phones = room.host(), {name: room.phone(url) for name, url in room.tickets.items()}
    host.get_by_text("Play longer, or end early").tap()
    press(host, "End the night now")
    prize = host.locator("[data-prize=most_buncos]")
    expect(prize.locator("strong")).to_have_text(sorted(leaders))
    look(host, "tied")
    prize.get_by_role("button", name="Roll off on screen").tap()
    expect(prize.locator(".roll-off small")).to_have_count(3)
    winner = prize.locator("strong").inner_text()
    expect(phones[winner].locator("[data-prize=most_buncos] .grow").last).to_have_text(
        f"{short_name(winner)} That’s you!"
    )
    prize.get_by_role("button", name="Hand over").tap()
    shows(host, "Handed over")

    for step in ("Corrections", "Round 1", "Correct table 1"):
        press(host, step)
    host.get_by_label(f"{fourth}: Bunko").fill("2")
    press(host, "Save this result")
    shows(host, "Table 1 is saved")
    press(host, "Bunco")
    expect(prize).to_contain_text(f"They now name: {fourth}")
    expect(prize.locator("strong")).to_have_text(winner)
    look(host, "flagged")
    press(host, "Award it again")
    expect(phones[fourth].locator("[data-prize=most_buncos] strong")).to_have_text(
        short_name(fourth)
    )
    press(host, "Corrections")
    shows(host, f"{fourth}: 2 × Bunko")
    look(host, "record")


@pytest.mark.embedded
def test_a_night_on_paper_under_rules_of_her_own(room_for, look):
    room = room_for(4)
    host = room.host("rules/")
    shows(host, "min of play")
    host.get_by_label("Sets").fill("3")
    shows(host, "We play 18 rounds")
    press(host, "Add a prize")
    host.locator("[name=prize-2-category]").select_option(label="Last bunco")
    host.locator("[name=prize-2-worth]").fill("The boa")
    shows(host, "The boa")
    look(host, "editor")
    for step in ("Use these rules for this night", "Paper", "Key in the cards"):
        press(host, step)
    for name, wins, losses in zip(NAMES, (12, 9, 9, 6), (6, 9, 8, 12), strict=False):
        host.get_by_label(f"{name}: Wins").fill(str(wins))
        host.get_by_label(f"{name}: Losses").fill(str(losses))
    host.get_by_label("Who had the last bunco?").select_option(label="Di Patel")
    press(host, "Save the cards and give prizes")
    shows(host, "Cy Lindqvist’s wins and losses make 17 rounds")
    look(host, "keying")
    host.get_by_label("Cy Lindqvist: Losses").fill("9")
    host.keyboard.press("Enter")
    expect(host.locator("[data-prize] strong")).to_have_text(["Ana Reyes", "Di Patel"])


@pytest.mark.embedded
def test_everything_prints_on_letter_and_a4(room_for, tmp_path):
    room = room_for(24, preset="tournament").start()
    host = room.host("paper/", **TV)
    # Six tables, and scorecards for 28 seats.
    sheets = {
        "Table cards": 2,
        "Scorecards": 7,
        "Tally pads": 6,
        "Rule sheet": 1,
        "Seating list": 1,
    }
    for name, pages in sheets.items():
        host.get_by_role("link", name=name).click()
        host.get_by_role("button", name="Print").wait_for()
        for size in ("Letter", "A4"):
            pdf = host.pdf(format=size, path=tmp_path / f"{name}-{size}.pdf")
            assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == pages, (name, size)
        host.go_back()
