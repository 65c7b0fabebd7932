"""The steps of a night that is played on one tablet, or run from one phone."""

from playwright.sync_api import expect

from tests.journeys.steps import press, shows

TABLET = {"viewport": {"width": 820, "height": 1180}}
TABLET_ON_ITS_SIDE = {"viewport": {"width": 1180, "height": 820}}


def press_when_steady(page, name):
    """Press a button once the page has stopped waiting out a double tap."""
    expect(page.locator(".just-submitted, .unsteady")).to_have_count(0)
    press(page, name)


def win_at_the_only_table(pad, team=1):
    """Win the round with a bunco, and confirm it. That is three taps."""
    pad.tap(team, "bunco")
    pad.confirm()


def go_on(pad):
    """Press the button that the pad would press by itself a few seconds later."""
    pad.page.locator("#go-on").tap()


def at_table(page, number):
    return page.locator(f"#table-{number}")


def tap_winners(page, teams):
    """On the page for the whole room, tap the team that won at each table, from table 1 on."""
    for number, team in enumerate(teams, 1):
        at_table(page, number).get_by_role("radio").nth(team - 1).tap()


def tap_bunco(page, number, player=0):
    """Give a bunco to one of a table's players. Team 1's two come first."""
    at_table(page, number).get_by_role("button", name="+ Bunco").nth(player).tap()


def close_round(page, number, rounds=6):
    """Press the page's one button, and wait for the next round's seats or for the results."""
    if number == rounds:
        press_when_steady(page, "End the night and give prizes")
        shows(page, "Results")
    else:
        press_when_steady(page, f"Save and start round {number + 1}")
        shows(page, f"Round {number + 1} of {rounds}")
