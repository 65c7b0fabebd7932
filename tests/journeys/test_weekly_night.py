"""A bar's weekly night, from the series to the first round, with a real mail server."""

import io
import re
from datetime import UTC, datetime, timedelta

from PIL import Image
from playwright.sync_api import expect

from tests.journeys.steps import fill_in, open_a_venue, press, shows, unfold
from tests.names import email_of
from tests.running_site import eventually

EXPORT = "First Name,Last Name,Email,Status\nIvy,Thompson,ivy@example.com,Paid\nKai,Lund,,Refunded"


def link_in(mail_server, name, about):
    def found():
        hers = [each for each in mail_server.mails() if each["To"] == email_of(name)]
        return [each for each in hers if about in each["Subject"]]

    return re.search(r"http\S+/ticket/\S+", eventually(found)[-1].get_body("plain").get_content())[
        0
    ]


def publish_the_series(host, examine):
    first, picture = datetime.now(UTC) + timedelta(days=3), io.BytesIO()
    Image.radial_gradient("L").resize((1200, 600)).save(picture, "JPEG")
    press(host, "Plan a night")
    host.get_by_label("Date", exact=True).fill(f"{first:%Y-%m-%d}")
    host.get_by_label("Seats").fill("6")
    unfold(host, "Repeat this night")
    host.get_by_label("Repeats").select_option("weekly")
    host.get_by_label("Last date").fill(f"{first + timedelta(weeks=3):%Y-%m-%d}")
    unfold(host, "Description and picture")
    host.get_by_label("Description").fill("No experience needed. **First drink is on us.**")
    file = {"name": "night.jpg", "mimeType": "image/jpeg", "buffer": picture.getvalue()}
    host.locator("[type=file]").set_input_files(file)
    unfold(host, "Price")
    host.get_by_label("Paid at the door").check()
    host.get_by_label("Price of a seat").fill("5")
    unfold(host, "Who can book")
    host.get_by_label("Questions for people").fill("Any allergies?")
    examine(host, "01-plan")
    press(host, "Publish this night")
    expect(host.locator(".rows li")).to_have_count(4)
    host.get_by_role("button", name="Skip").last.tap()
    shows(host, "Skipped")
    examine(host, "02-series")
    host.locator(".rows a").first.tap()
    return host.locator(".web-address").get_attribute("href")


def book_and_wait(url, new_phone, mail_server, examine, look):
    ana, others = new_phone(java_script_enabled=False), new_phone()
    ana.goto(url)
    look(ana, "03-event")
    ana.get_by_label("How many seats?").select_option("4")
    ana.get_by_label("Any allergies?").fill("Nuts")
    fill_in(ana, "Ana Reyes")
    shows(ana, "Ana Reyes + 3")
    ana.go_back()
    fill_in(ana, "Ana Reyes")
    others.goto(url)
    shows(others, "2 seats left")
    fill_in(others, "Bo Okafor")
    shows(others, "You’re in")

    others.goto(url)
    others.get_by_label("How many seats?").select_option("2")
    fill_in(others, "Cy Lindqvist")
    shows(others, "Only 1 seat is left")
    examine(others, "04-does-not-fit")
    press(others, "Join the waitlist as one party")
    shows(others, "You are first in line")
    examine(others, "05-waiting")

    ana.goto(link_in(mail_server, "Ana Reyes", "Your ticket"))
    press(ana, "Change or cancel")
    ana.get_by_label("Guest 1").fill("Zoë O’Neil")
    look(ana, "06-change")
    press(ana, "Give up this seat : Guest 3")
    shows(ana, "That seat is given up")
    press(ana, "My ticket")
    shows(ana, "Ana Reyes + 2")
    look(ana, "07-ticket")
    shows(others, "There is room for you!")  # With no reload.
    others.goto(link_in(mail_server, "Cy Lindqvist", "There is room"))
    examine(others, "08-offer")
    press(others, "Yes, we take the 2 seats")
    shows(others, "You’re in")
    return others.url


def import_and_write(host, mail_server, examine):
    door = host.url
    press(host, "Bookings")
    shows(host, "2 more make a full table")
    press(host, "Import a list")
    shows(host, "Or paste names")
    examine(host, "09-import")
    chooser = host.locator("[type=file]")
    chooser.set_input_files({"name": "big.csv", "mimeType": "text/csv", "buffer": bytes(6 << 20)})
    shows(host, "larger than 5 MB")
    chooser.set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": EXPORT.encode()})
    press(host, "Show me what it reads")
    shows(host, "Refunded")
    examine(host, "10-preview")
    press(host, "Add 1 person")
    shows(host, "The night has 1 more seat")
    examine(host, "11-bookings")
    press(host, "Write to them")
    host.get_by_label("Subject").fill("Parking")
    host.get_by_label("Message").fill("Use the back lot.")
    examine(host, "12-write")
    press(host, "Send it")
    shows(host, "It is going to 4 addresses")
    assert link_in(mail_server, "Bo Okafor", "Parking")
    host.goto(door)


def work_the_door(host, helper, scanned, examine):
    helper.context.add_cookies(host.context.cookies())
    helper.goto(host.url)
    host.get_by_label("Find a name").fill("zoe")
    expect(host.locator(".party:visible")).to_have_count(1)
    press(host, "Check in all 3")
    press(host, "Take $15 for all")
    shows(helper, "$15 taken")
    examine(host, "13-found")
    press(helper, "Check in Ivy")
    shows(host, "4 here")
    helper.wait_for_timeout(800)  # Any sooner, it would be taken for a double tap.
    press(helper, "Here : undo for Ivy")
    shows(host, "3 here")
    helper.goto(scanned)
    examine(helper, "14-scanned")
    press(helper, "Check in Cy")
    shows(helper, "Checked in at")
    host.context.set_offline(True)
    host.get_by_label("Find a name").fill("Pat Doyle")
    shows(host, "With no signal, a walk-in cannot be added.")
    host.context.set_offline(False)
    shows(host, "as a new player")
    examine(host, "15-walk-in")
    press(host, "as a new player")
    shows(host, "Pat Doyle is checked in, and has yet to pay")
    examine(host, "16-door")


def test_a_bars_weekly_night(start_site, new_phone, mail_server, examine, look):
    site = start_site("--no-sample", env={"EMAIL_URL": mail_server.url})
    host = new_phone(timezone_id="America/Chicago")
    open_a_venue(site, host, "The Tap Room")
    url = publish_the_series(host, examine)
    scanned = book_and_wait(url, new_phone, mail_server, examine, look)
    import_and_write(host, mail_server, examine)
    work_the_door(host, new_phone(), scanned, examine)
    shows(host, "3 people are not checked in")
    press(host, "Start the night with 5 players")
    shows(host, "Round 1 of")

    host.goto(f"{site.url}/manage/v/the-tap-room/")
    host.locator(".rows a").nth(1).tap()
    host.get_by_label("Find a name").fill("pat")
    shows(host, "Came once")
    press(host, "Let in Pat Doyle")
    shows(host, "1 here")
