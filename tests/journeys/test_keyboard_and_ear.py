"""From the event's page to the next round with no pointer, and what a screen reader is told."""

import pytest
from playwright.sync_api import expect

from tests.journeys.steps import shows

LAPTOP_AT_200_PERCENT = {
    "viewport": {"width": 640, "height": 360},
    "device_scale_factor": 2,
    "is_mobile": False,
    "has_touch": False,
}
MOST_TABS = 80


def tab_to(page, target):
    expect(target).to_be_visible()
    expect(target).to_be_enabled()
    for _tab in range(MOST_TABS):
        if target.evaluate("each => each === document.activeElement"):
            expect(target).to_be_in_viewport()
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {target}.")


def activate(page, name):
    button = page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name))
    tab_to(page, button.first)
    page.keyboard.press("Enter")


def hears(page, text):
    expect(page.get_by_role("log")).to_contain_text(text)


@pytest.mark.embedded
def test_a_night_by_keyboard_at_200_percent(room_for, look):
    room = room_for(3)
    player = room.phone(room.event["url"], **LAPTOP_AT_200_PERCENT)
    for label, text in {"Your name": "Zoe Park", "Your email": "zoe@example.com"}.items():
        tab_to(player, player.get_by_label(label))
        player.keyboard.type(text)
    player.keyboard.press("Enter")
    shows(player, "You’re in!")
    ticket = room.phone(player.url)

    host = room.host("", **LAPTOP_AT_200_PERCENT)
    activate(host, "Check in Zoe Park")
    expect(host.get_by_role("button", name="undo for Zoe Park")).to_be_focused()
    activate(host, "Check everyone in")
    activate(host, "Start the night with 4 players")
    hears(player, "Sit across from your partner")

    activate(player, "Keep score for my table")
    activate(host, "Ring the starting bell")
    hears(player, "Roll for ones")
    one, two = (
        " & ".join(name[: name.index(" ") + 2] + "." for name in room.names(1)[team::2])
        for team in (0, 1)
    )
    activate(player, "2 points")
    hears(player, f"{one} 2, {two} 0")
    look(player, "pad")
    tab_to(player, player.locator("#keys-1 [data-score=bunco]"))
    player.keyboard.press("Space")
    tab_to(player, player.locator("#who-choices button").last)
    player.keyboard.press("Enter")
    hears(player, f"{one} 23, {two} 0")
    for page in (player, ticket, host):
        hears(page, "The bell has rung!")

    activate(player, "Confirm the result")
    hears(ticket, "Next round")
    activate(host, "Start round 2")
    hears(player, "Round 2 of 6, Table 1")
