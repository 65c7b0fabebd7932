"""A themed night, from its page to the ceremony on the TV and booking the next one."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.journeys.draws import add_split
from tests.journeys.few_devices import press_when_steady
from tests.journeys.steps import fill_in, press, shows, unfold

TV = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False, "device_scale_factor": 1}


def dress(room, examine):
    later = (datetime.now(UTC) + timedelta(days=9)).strftime("%Y-%m-%dT19:00Z")
    plan = {"title": "Disco bunco", "starts_at": later, "seats": 12, "decor": "disco"}
    room.staff("POST", f"venues/{room.slug}/events/", {**plan, "published": True})
    soon = (datetime.now(UTC) + timedelta(days=2)).strftime("%Y-%m-%dT19:00Z")
    about = {
        "description": "Leis, punch and **prizes**.",
        "doors_minutes": 30,
        "length_minutes": 120,
    }
    room.staff("PATCH", room.path, {"title": "Luau bunco night", "starts_at": soon, **about})
    host = room.host("edit/")
    unfold(host, "Theme")
    host.get_by_label("Luau").check()
    examine(host, "01-themes")
    with host.expect_navigation():
        press(host, "Save changes")
    host.goto(f"{room.site.url}/manage/v/{room.slug}/")
    shows(host, "Spread the word")
    examine(host, "02-home")
    press(host, "About you")
    host.get_by_label("About you").fill("A corner bar with a big back room.")
    host.get_by_label("Phone").fill("555-010-0100")
    host.get_by_label("Announcements").fill("Mai tais are $5 until nine")
    press(host, "Save changes")
    shows(host, "About us")
    examine(host, "03-venue")
    return host


def book(room, examine):
    guest = room.phone(room.staff("GET", room.path)["short_url"])
    expect(guest.get_by_role("link", name="I want to come")).to_be_in_viewport()
    examine(guest, "04-event")
    press(guest, "I want to come")
    fill_in(guest, "Zoe Vance")
    press(guest, "Show that I’m going")
    shows(guest, "as going")
    examine(guest, "05-ticket")
    laptop = room.phone(room.event["url"], **TV)
    shows(laptop, "Zoe V.")
    examine(laptop, "06-event-wide")
    return guest


def test_a_night_to_come_back_to(room_for, examine, look):
    room = room_for(7)
    host, guest = dress(room, examine), book(room, examine)
    room.staff("POST", f"{room.path}check-in/")
    host.goto(f"{room.site.url}{room.manage}screen/")
    tv = room.phone(room.site.url + host.locator("a[href^='/screen/']").get_attribute("href"), **TV)
    shows(tv, "8 players are here")
    examine(tv, "07-before")

    room.start().enter(2, type="totals", score=[9, 4])
    shows(tv, "Find your table")
    room.bunco(1)
    expect(tv.locator("#cheer")).to_be_visible()
    look(tv, "08-bunco")
    room.next()
    shows(tv, "The race for prizes")
    expect(tv.locator("#cheer")).to_be_hidden()
    examine(tv, "09-between")

    room.finish()
    shows(tv, "And now, the prizes")
    shows(guest, "Look at the big screen")
    host.goto(f"{room.site.url}{room.manage}night/")
    press(host, "Show the first prize")
    shows(tv, "And it goes to")
    examine(tv, "10-prize")
    press(host, "Reveal who won")
    expect(tv.locator(".winner")).to_be_visible()
    press(host, "Show the next prize")
    press(host, "Reveal who won")
    shows(tv, "It’s a tie")
    shows(host, "Roll the dice for it")
    examine(host, "11-remote")
    press(host, "Roll the dice for it")
    expect(tv.locator(".roll-offs")).to_be_visible()
    expect(tv.locator(".winner")).to_be_visible()
    examine(tv, "12-winner")
    shows(guest, "Look at the big screen")
    press(host, "Show all the winners")
    expect(tv.locator(".ceremony")).to_have_count(0)
    shows(tv, "Book your seat for")
    examine(tv, "13-finale")

    shows(guest, "Most wins")
    examine(guest, "14-after")
    press(guest, "Save me a seat")
    shows(guest, "Disco bunco")
    press(host, "How it went")
    expect(host.locator("img.picture")).to_have_js_property("naturalWidth", 1200)
    examine(host, "15-summary")
    host.goto(f"{room.site.url}{room.manage}poster/")
    examine(host, "16-poster")
    host.goto(f"{room.site.url}{room.manage}print/scorecards/")
    examine(host, "17-scorecards")


def test_the_guide_fits_above_a_benefits_lines(room_for, look):
    room = room_for(40)
    room.staff("PATCH", room.path, {"decor": "pink_ribbon"})
    room.staff("POST", f"{room.path}check-in/")
    manage = f"{room.site.url}{room.manage}"
    chair = room.host("benefit/")
    press(chair, "The cause")
    chair.get_by_label("Who is it for?").fill("Cedar Falls Food Pantry")
    chair.get_by_label("Your goal").fill("6000")
    press(chair, "Save the cause")
    press(chair, "Sponsors")
    chair.get_by_label("Sponsor’s name").fill("Hill Hardware")
    press_when_steady(chair, "Add this sponsor")
    shows(chair, "is a sponsor")
    add_split(chair, manage)
    chair.goto(f"{manage}screen/")
    tv = room.phone(
        room.site.url + chair.locator("a[href^='/screen/']").get_attribute("href"), **TV
    )
    look(tv, "guide")
    expect(tv.locator(".guide li").last).to_be_in_viewport(ratio=0.99)
    expect(tv.locator(".joined li:visible").last).to_be_in_viewport(ratio=0.99)
    chair.goto(f"{manage}lobby/")
    chair.locator("main button.primary").first.tap()
    expect(tv.locator(".without-a-lobby")).to_be_hidden()
    look(tv, "lobby")
    expect(tv.locator(".screen-join .qr").first).to_be_in_viewport(ratio=0.99)


@pytest.mark.embedded
def test_prizes_that_are_split_many_ways_fit_on_one_page(room_for, look):
    split = [
        {"category": each, "amount": 2500, "tie": "split"}
        for each in ("most_wins", "most_losses", "most_buncos", "most_points")
    ]
    room = room_for(24)
    house = room.staff("GET", f"{room.path}house/")
    house["customs"]["prop"] = "Boa"
    room.staff("PUT", f"{room.path}house/", house | {"prizes": split})
    room.start().play_round()
    room.finish()
    host = room.host("screen/")
    tv = room.phone(room.site.url + host.locator("a[href^='/screen/']").get_attribute("href"), **TV)
    prizes = tv.locator(".awards > li")
    expect(prizes.nth(1).locator("strong")).to_have_count(12)
    look(tv, "split")
    for each in [*prizes.all(), tv.locator("aside > :last-child")]:
        expect(each).to_be_in_viewport(ratio=0.99)
