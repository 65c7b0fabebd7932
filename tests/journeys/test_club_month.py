"""A home club's month on one laptop, which has no mail and no public address."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.journeys.steps import open_a_venue, press, shows, unfold
from tests.names import NAMES

LONG = "María de los Ángeles Fernández-Featherstonehaugh"


def set_the_club_up(laptop, examine):
    dashboard = laptop.url
    press(laptop, "Members")
    for names, kind in [([*NAMES[:7], LONG], "Regular"), (["Sue Park", "Tam Vo"], "Substitute")]:
        laptop.get_by_label("Their names").fill("\n".join(names))
        laptop.get_by_role("radio", name=kind).check()
        press(laptop, "Add them")
        shows(laptop, f"{len(names)} members are added")
    examine(laptop, "01-members")
    press(laptop, "Ana Reyes")
    laptop.get_by_label("Home address").fill("1 Elm Street")
    examine(laptop, "02-member")
    press(laptop, "Save")
    press(laptop, "Bo Okafor")
    bos_link = laptop.locator(".web-address").get_attribute("href")

    laptop.goto(dashboard)
    press(laptop, "Plan a night")
    first = datetime.now(UTC) + timedelta(days=5)
    laptop.get_by_label("Date", exact=True).fill(f"{first:%Y-%m-%d}")
    laptop.get_by_label("Seats").fill("8")
    unfold(laptop, "Repeat this night")
    laptop.get_by_label("Repeats").select_option("nth_weekday")
    laptop.get_by_label("Last date").fill(f"{first + timedelta(days=75):%Y-%m-%d}")
    press(laptop, "Publish this night")
    shows(laptop, "of each month")
    laptop.goto(dashboard)
    examine(laptop, "03-dashboard")
    press(laptop, "Hostess schedule")
    press(laptop, "Fill the gaps in turn")
    shows(laptop, "1 Elm Street")
    examine(laptop, "04-rota")
    laptop.goto(dashboard)
    laptop.locator(".rows a").first.tap()
    return bos_link


def take_replies(ana, examine):
    shows(ana, "0 of 8 coming")
    examine(ana, "06-before-asking")
    press(ana, "Start taking replies")
    for coming, name in enumerate(NAMES[3:7], 1):
        shows(ana, f"{coming} of 8 coming")
        press(ana, f"Yes : {name}")
    shows(ana, "5 of 8 coming")
    press(ana, f"No : {NAMES[2]}")
    chat = ana.get_by_label("Copy the text").first
    expect(chat).to_contain_text("Can you fill in? Sue Park")
    press(ana, "No : Sue Park")
    expect(chat).to_contain_text("Can you fill in? Tam Vo")
    press(ana, "Yes : Tam Vo")
    shows(ana, "6 of 8 coming")
    press(ana, f"Yes : {LONG}")
    shows(ana, "7 of 8 coming")
    ana.get_by_label("Something to bring").fill("Ice")
    press(ana, "Put it on the list")
    shows(ana, "Nobody yet")
    press(ana, "6 dice")
    expect(ana.get_by_role("button", name="6 dice")).to_have_attribute("aria-pressed", "true")
    shows(ana, "7 of 8 coming · 1 full table · 1 more makes a full table")
    shows(ana, "This site sends no mail")
    examine(ana, "07-replies")


@pytest.mark.embedded
def test_a_clubs_month(start_site, new_phone, examine, look):
    site = start_site("--no-sample")
    laptop, ana = new_phone(timezone_id="America/Chicago"), new_phone()
    open_a_venue(site, laptop, "Dice Divas", private=True)
    bos_link = set_the_club_up(laptop, examine)

    press(laptop, "Sign in her phone")
    shows(laptop, "Sign in Ana Reyes’s phone")
    examine(laptop, "05-pass")
    ana.goto(laptop.locator(".web-address").inner_text())
    press(ana, "Sign this phone in")
    take_replies(ana, examine)

    bo = new_phone()
    bo.goto(bos_link)
    shows(bo, "Ana Reyes is hosting: 1 Elm Street")
    examine(bo, "08-her-page")
    press(bo, "Yes")
    shows(bo, "You’re coming")
    press(bo, "I’ll bring it")
    shows(bo, "I can’t")
    press(bo, "My ticket")
    shows(bo, "The club")
    shows(bo, "Ice\nBo Okafor")
    examine(bo, "09-her-ticket")

    press(ana, "Door and game")
    shows(ana, "Guest list")
    examine(ana, "10-door")
    press(ana, "Start the night with 8 players")
    shows(ana, "Round 1 of")
    shows(bo, "Sit across from your partner")

    bo.goto(bos_link)
    shows(bo, "You are the hostess")
    press(bo, "Run this night")
    shows(bo, "Bo Okafor is hosting")
    shows(bo, "Start taking replies")
