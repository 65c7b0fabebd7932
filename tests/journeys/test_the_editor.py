"""A hostess sets up her own house in the rules editor."""

import pytest
from playwright.sync_api import expect

from tests.journeys.steps import press, shows, unfold

LAPTOP = {"viewport": {"width": 1280, "height": 800}, "is_mobile": False}


def line(page, number):
    return page.get_by_role("group", name=f"Prize {number}", exact=True)


def fill_line(page, number, purpose, worth):
    line(page, number).get_by_label("For", exact=True).select_option(label=purpose)
    line(page, number).get_by_label("The winner gets").fill(worth)


@pytest.mark.embedded
def test_twelve_pay_six_for_four_prizes(room_for, examine):
    room = room_for(12)
    host = room.host("rules/")
    shows(host, "min of play")
    assert host.evaluate("document.documentElement.scrollHeight") < 3000
    examine(host, "opened")
    news = host.locator("#sheet-news")
    host.get_by_label("Sets").fill("3")
    expect(news).to_contain_text("We play 18 rounds.")

    unfold(host, "Rolls with a name")
    press(host, "Add a roll")
    host.keyboard.type("Rover")
    host.get_by_role("group", name="Roll 1").get_by_label("Its dice").fill("222")
    expect(news).to_contain_text("A roll of 2-2-2")
    expect(news).to_be_in_viewport()

    fill_line(host, 1, "Most buncos", "$25")
    fill_line(host, 2, "Most wins", "20")
    for number, purpose, worth in ((3, "Last Rover", "$12 and a hat"), (4, "Most losses", "$16")):
        press(host, "Add a prize")
        fill_line(host, number, purpose, worth)
    host.get_by_label("Each player puts in").fill("6")
    shows(host, "The pot is $1 short.")
    line(host, 3).get_by_text("More", exact=True).tap()
    expect(line(host, 3).get_by_label("Place")).to_be_hidden()
    line(host, 3).get_by_label("What its holder keeps").fill("Traveling bag")
    host.get_by_role("group", name="Roll 1").get_by_label("Its name").fill("Traveler")
    press(line(host, 4), "Move up")
    line(host, 3).get_by_label("The winner gets").fill("15")
    host.keyboard.press("Enter")
    press(line(host, 1), "Remove this prize")
    press(line(host, 1), "Remove this prize")
    shows(host, "$45 stays in the kitty.")
    for _ in range(2):
        press(host, "Undo")
    shows(host, "the prizes come to $72. Nothing is left.")
    expect(line(host, 4)).to_contain_text("Last Traveler: $12 in cash, and the gift “a hat”")
    examine(host, "prizes")

    host.get_by_label("Also save them").press("Enter")
    shows(host, "The house rules are saved")
    prizes = room.staff("GET", f"{room.path}house/")["prizes"]
    assert [each["amount"] for each in prizes] == [2500, 2000, 1500, 1200]
    assert (prizes[3]["of"], prizes[3]["prop"]) == ("Traveler", "Traveling bag")


@pytest.mark.embedded
def test_she_starts_from_another_groups_house_on_a_laptop(room_for, examine):
    host = room_for(12).host("rules/", **LAPTOP)
    unfold(host, "Start from rules like yours")
    press(host, "A quarter for the kitty")
    shows(host, "$9.50 stays in the kitty.")
    host.get_by_label("Timer, in seconds").fill("45")
    expect(host.locator("#sheet .changed")).to_contain_text("after 45 seconds")
    expect(host.locator("#sheet .changed")).to_be_in_viewport()
    examine(host, "laptop")


@pytest.mark.embedded
def test_a_starting_house_asks_before_it_replaces_her_answers(room_for, examine):
    host = room_for(12).host("rules/")
    timer = host.get_by_label("Timer, in seconds")
    timer.fill("45")
    for answer, left in (("Keep my answers", "45"), ("Replace them", "")):
        unfold(host, "Start from rules like yours")
        press(host, "A quarter for the kitty")
        examine(host, "asked")
        press(host, answer)
        expect(timer).to_have_value(left)
    shows(host, "$9.50 stays in the kitty.")
