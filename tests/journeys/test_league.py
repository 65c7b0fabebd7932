"""An admin's season from import to champion, and a walk-in who claims her history."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.journeys.steps import press, shows, unfold
from tests.running_site import eventually

SHEET = """Dice Divas
Name,1/4/25,2/1/25,3/1/25,4/5/25,Total
Ana Reyes,12-6,9-9,10-8,11-7,42
Bo Okafor,11-7,13-5,8-10,9-9,41
Cy Lindqvist,6-12,7-11,,,13
Cy L.,,,12-6,10-8,22
María de los Ángeles Fernández,7-11,7-11,6-12,6-12,26
Total,36,36,36,36,144
"""


def sign_in(site, page, address):
    page.get_by_label("Your email").fill(address)
    page.get_by_label("Your email").press("Enter")
    code = re.search(r"\b\d{3} ?\d{3}\b", site.mail_to(address, "code"))[0]
    page.locator("[name=code]").fill(code)
    page.locator("[name=code]").press("Enter")


def reload_until(page, text):
    eventually(lambda: page.reload() and text in page.locator("main").inner_text())


def found_and_import(room, owner, admin, examine):
    owner.goto(f"{room.site.url}/manage/v/{room.slug}/")
    press(owner, "Leagues with others")
    owner.get_by_label("Name of the league").fill("City League")
    press(owner, "Start it")
    owner.get_by_label("Add an admin").fill(address := f"admin-{room.slug}@example.com")
    press(owner, "Add this admin")
    shows(owner, address)
    examine(owner, "01-settings")
    admin.goto(re.search(r"http\S+", room.site.mail_to(address, "You are an admin"))[0])
    sign_in(room.site, admin, address)
    press(admin, "Import results")
    file = {"name": "2025.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
    admin.locator("[type=file]").set_input_files(file)
    press(admin, "Show me what it reads")
    shows(admin, "What does “1/4/25” mean?")
    examine(admin, "02-question")
    admin.get_by_label("January 4, 2025").check()
    press(admin, "Read it that way")
    shows(admin, "1 row or result is skipped")
    examine(admin, "03-preview")
    press(admin, "Import 4 nights")
    shows(admin, "2025 season")
    examine(admin, "04-league")


def tidy_up(admin, examine):
    league = admin.url
    press(admin, "Merge duplicates")
    shows(admin, "One is short for the other")
    examine(admin, "05-players")
    press(admin, "Merge as Cy Lindqvist")
    shows(admin, "Also Cy L.")
    admin.goto(league)
    press(admin, "Correct a score")
    press(admin, "Bunco night (imported)")
    press(admin, "Correct the cards")
    admin.get_by_label("Bo Okafor: Buncos").fill("2")
    examine(admin, "06-correct")
    press(admin, "Save the cards")
    shows(admin, "Bo Okafor’s card was")
    admin.goto(league)
    press(admin, "2025 season")
    press(admin, "Edit")
    admin.get_by_label("A bunco").fill("2")
    unfold(admin, "Best nights")
    admin.get_by_label("Count only her best").fill("3")
    unfold(admin, "Prizes")
    admin.get_by_label("Champion").fill("The golden die")
    press(admin, "Preview the table")
    shows(admin, "First place changes hands")
    examine(admin, "07-scheme")
    press(admin, "Save the season")
    shows(admin, "The best 3 nights count")


@pytest.mark.embedded
def test_a_season_from_import_to_champion(room_for, new_phone, examine, look):
    room, admin, visitor = room_for(0), new_phone(), new_phone()
    found_and_import(room, room.host(""), admin, examine)
    tidy_up(admin, examine)
    examine(admin, "08-season")
    season = admin.url
    press(admin, "Close the season")
    shows(admin, "its champion is in the hall of fame")

    visitor.goto(admin.get_by_role("link", name="See the standings").evaluate("link => link.href"))
    shows(visitor, "Champion: Bo O.")
    examine(visitor, "09-standings")
    laptop = new_phone(
        viewport={"width": 1280, "height": 720}, is_mobile=False, color_scheme="dark"
    )
    laptop.goto(visitor.url)
    examine(laptop, "10-standings-laptop")
    laptop.emulate_media(media="print")
    look(laptop, "11-print")
    press(visitor, "Bo O.")
    shows(visitor, "not among her best")
    examine(visitor, "12-her-nights")

    press(admin, "City League")
    press(admin, "Merge duplicates")
    press(admin, "Undo")
    shows(admin, "two players again")
    admin.goto(season)
    shows(admin, "The champion would stay")
    examine(admin, "13-flagged")
    press(admin, "Let the table stand")
    expect(admin.get_by_text("Something has changed")).to_have_count(0)
    visitor.go_back()
    press(visitor, "Hall of fame")
    shows(visitor, "Champion: Bo O. · The golden die")
    examine(visitor, "14-hall-of-fame")


def play_as_a_walk_in(room, host, days_ago):
    room.plan(3)
    starts_at = datetime.now(UTC) - timedelta(days=days_ago)
    host.goto(room.site.url + room.manage)
    host.get_by_label("Find a name").fill("Pat Doyle")
    press(host, "Let in Pat" if days_ago < 7 else "as a new player")
    shows(host, "Pat Doyle is on the list")
    room.staff("PATCH", room.path, {"starts_at": starts_at.isoformat()})
    room.start()
    for number in range(4):
        if number:
            room.next()
        room.enter(1, type="tally", score="two", team=1)
        room.bunco(1, seat=room.names(1).index("Pat Doyle") + 1 if number else 2)
    room.finish()
    return room.staff("GET", f"{room.path}bookings/")["results"][-1]["tickets"][0]["url"]


def test_a_walk_in_claims_her_history(room_for, new_phone, examine):
    room, pat = room_for(0), new_phone()
    host = room.host("")
    play_as_a_walk_in(room, host, days_ago=7)
    pat.goto(play_as_a_walk_in(room, host, days_ago=0))
    press(pat, "My night, round by round")
    shows(pat, "Table 1, against")
    examine(pat, "01-rounds")
    press(pat, "Keep this in my history")
    sign_in(room.site, pat, f"pat-{room.slug}@example.com")
    shows(pat, "Are you Pat Doyle?")
    examine(pat, "02-claim")
    press(pat, "Yes, add them")
    shows(pat, "Those nights are in your history")
    reload_until(pat, "2 nights played")
    shows(pat, "The dice have been kind")
    examine(pat, "03-history")
    press(pat, "My data and privacy")
    press(pat, "Make a page to share")
    shows(pat, "Anyone with this link")
    examine(pat, "04-privacy")
    friend = new_phone()
    friend.goto(pat.locator(".web-address").get_attribute("href"))
    shows(friend, "Pat D.")
    examine(friend, "05-profile")

    for name, page in {"06-dashboard": "", "07-claims": "claims/", "08-report": "report/"}.items():
        host.goto(f"{room.site.url}/manage/v/{room.slug}/{page}")
        examine(host, name)
    shows(host, "Returning and new players")
