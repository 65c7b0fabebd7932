"""The pad's three ways to score, and two phones at one table."""

import pytest
from playwright.sync_api import expect

from core.players.names import short_name
from tests.journeys.pad import Pad
from tests.journeys.steps import press, shows

# Notes what the page asks of the phone's motor and speaker.
SENSES = """() => {
    Object.assign(window, { felt: [], heard: 0 });
    navigator.vibrate = (pattern) => felt.push(pattern);
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { heard += 1; start.call(this, at); };
}"""


@pytest.mark.embedded
def test_two_phones_agree_on_who_keeps_score(room_for, look):
    room = room_for(4).start()
    first = room.names(1)[0]
    hers, other = (
        Pad(room.phone(f"{room.tickets[first]}score/")),
        Pad(room.phone(f"{room.site.url}/join/")),
    )
    other.page.get_by_label("code").fill(room.table(1)["code"].lower())
    press(other.page, "Open it")
    hers.tap(1, "two")
    hers.says("You keep score")
    other.says(f"{short_name(first)} is keeping score")
    other.shows(2, 0)
    expect(other.key(1, "one")).to_be_hidden()
    look(other.page, "watching")
    press(other.page, "Take over")
    hers.says("Another phone is keeping score")
    other.undo()
    hers.shows(0, 0)

    key = other.key(1, "bunco").bounding_box()
    other.page.mouse.dblclick(key["x"] + key["width"] / 2, key["y"] + 10)
    other.says("Who rolled it?")
    assert room.table(1)["score"] == [0, 0]


def test_dice_totals_and_the_countdown(room_for, look):
    room = room_for(8, preset="tournament").start()
    dice, paper, host = room.pad(2), room.pad(1), room.host()
    dice.page.evaluate(SENSES)
    dice.choose_way("Enter every roll")
    host.get_by_text("Breaks and timers").tap()
    host.get_by_label("Once every table has confirmed").select_option("5")
    look(host, "timers")
    press(host, "Save the timers")
    press(host, "Ring the starting bell")

    def roll(faces):
        for face in faces:
            dice.page.get_by_role("button", name=face, exact=True).tap()

    dice.says("Roll for ones")
    roll("1156")
    dice.undo()
    dice.shows(2, 0)
    roll("234")
    dice.says(f"{short_name(room.names(2)[1])} has the dice")
    look(dice.page, "dice")

    paper.choose_way("Use paper")
    press(paper.page, "Enter the totals")
    for field, score in zip(paper.page.locator("[name=score]").all(), ("12", "20"), strict=True):
        field.fill(score)
    paper.page.locator("[name=buncos]").nth(1).fill("1")
    look(paper.page, "totals")
    press(paper.page, "Save the totals")
    paper.says("its buncos and minis are worth 21")
    paper.page.locator("[name=score]").last.fill("23")
    press(paper.page, "Save the totals")
    dice.says("Whoever has the dice finishes her turn")
    roll("456")
    assert dice.page.evaluate("felt") == [[200], [200] * 5]
    assert dice.page.evaluate("heard") > 0
    dice.confirm()
    paper.says("Next round in 0:0")
    dice.says("Round 2. Are you still at table 2?")
    look(dice.page, "still-here")
    dice.stay()

    press(dice.page, "Roll on screen")
    expect(dice.page.locator("#tray .die")).to_have_count(3)
    expect(dice.page.locator("#undo")).to_be_disabled()
    look(dice.page, "on-screen")
    press(host, "Enter or correct table 2")
    shows(host, "Entries, latest first")
    look(host, "desk")
    press(host, "Undo")
    expect(dice.page.locator("#tray")).to_be_hidden()


def test_a_question_that_nobody_answered_goes_when_the_night_ends(room_for):
    room = room_for(8).start()
    pad = room.pad(1)
    pad.says("Round 1")
    room.play_round().next()
    expect(pad.page.locator("#still-here")).to_be_visible()
    room.play_round().finish()
    expect(pad.page.locator("#still-here")).to_be_hidden()
