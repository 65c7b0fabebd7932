"""What a chair, a host and a buyer do about door prizes and raffles.

`manage` is the whole address of a night's staff pages, which ends in `/manage/e/ID/`.
"""

from playwright.sync_api import expect

from core.players.names import short_name
from tests.journeys.steps import press, shows, unfold

TV = {"viewport": {"width": 1280, "height": 720}}


def add_door_prizes(host, manage, lines, *, one_win_each=False):
    host.goto(f"{manage}door-prizes/")
    host.get_by_label("Prizes to add").fill("\n".join(lines))
    press(host, "Add these prizes")
    shows(host, f"Added {len(lines)} prize")
    if one_win_each:
        press(host, "Allow one win each")
        shows(host, "only one door prize")


def add_split(chair, manage, name="50/50"):
    chair.goto(f"{manage}raffles/")
    unfold(chair, "Add a 50/50")
    chair.get_by_label("Name of the 50/50").fill(name)
    press(chair, "Add the 50/50")
    shows(chair, f"Added {name}.")


def add_baskets(chair, manage, lines, name="Basket raffle"):
    chair.goto(f"{manage}raffles/")
    unfold(chair, "Add a basket raffle")
    chair.get_by_label("Name of the raffle").fill(name)
    chair.get_by_label("Baskets").fill("\n".join(lines))
    press(chair, "Add the raffle")
    shows(chair, f"Added {name}.")


def choose_baskets(ticket, counts):
    """Put chances toward baskets, by their names, starting from the buyer's ticket."""
    press(ticket, "Choose your baskets")
    for name, count in counts.items():
        ticket.get_by_label(name).fill(str(count))
    press(ticket, "Save my choice")
    shows(ticket, "Your choice of baskets is saved")


def draw(host, button="Draw the next"):
    """Press a button on the Draws page, and return the full name of the winner who is then shown.

    The others are "Draw the winner", "Draw this basket" and "Draw again".
    """
    records = host.locator("a.row[href^='/manage/draws/']")
    expect(host.get_by_role("heading", name="Draws", exact=True)).to_be_visible()
    host.wait_for_load_state()
    before = records.count()
    press(host, button)
    expect(records).to_have_count(before + 1)
    return host.locator(".win h2").inner_text()


def cheers(screen, name, prize):
    """Check that the big screen shows this winner, whose full name is given."""
    expect(screen.locator(".screen-winner .prize")).to_contain_text(prize)
    expect(screen.locator(".screen-winner .name")).to_contain_text(short_name(name))
    expect(screen.locator(".screen-winner .name")).to_be_visible()


def has_won(ticket, prize):
    expect(ticket.locator("[data-part=draws]")).to_contain_text(prize)
