"""A host imports an unclear list, corrects how it is read, and imports it again."""

from playwright.sync_api import expect

from tests.journeys.steps import press, shows

FIRST = """Spring social
Order #,Parent name,Child name,Qty,Guests,Ticket type,Paid,Where
901,Sue Holt,Søren Holt,3,"Ivy, Joy",General,$30,4
902,Jo Lund,Kathy Lund,1,,Wine lover,$10,4
903,Di Berg,Ola Berg,a few,,General,0,5
"""
SECOND = FIRST.replace('3,"Ivy, Joy"', "2,Joy").replace("Kathy Lund", "Katherine Lund")


def upload(host, text):
    press(host, "Import a list")
    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": text.encode()}
    host.locator("[type=file]").set_input_files(file)
    press(host, "Show me what it reads")


def test_an_unclear_list_is_put_right_once(room_for, examine):
    room = room_for(0)
    room.staff("PATCH", room.path, {"price": 1000, "entry": "door"})
    host = room.host("bookings/")
    upload(host, FIRST)
    shows(host, "Which is right?")
    examine(host, "1-question")
    press(host, "with Søren Holt")
    shows(host, "Not a seat: Wine lover")
    examine(host, "2-skipped")
    press(host, "Take it")
    host.get_by_label("Row 5: what it should say").fill("1")
    press(host, "Correct it")
    shows(host, "5 people are on it")
    host.get_by_label("Column H").select_option(label="Table")
    shows(host, "Table: 4")
    examine(host, "3-corrected")
    press(host, "Add 5 people")
    shows(host, "5 people are added")

    upload(host, SECOND)
    shows(host, "Her name was Kathy Lund")
    examine(host, "4-again")
    press(host, "Remove 1 person, change 1")
    shows(host, "1 person is removed: Ivy.")

    host.goto(f"{room.site.url}{room.manage}door/")
    host.get_by_label("Find a name").fill("soren")
    expect(host.locator(".party:visible")).to_have_count(1)
    shows(host, "Prepaid")
    examine(host, "5-door")

    host.goto(f"{room.site.url}/manage/v/{room.slug}/")
    press(host, "Enter a past night")
    host.get_by_label("When was it played?").fill("2026-03-03")
    examine(host, "6-past-night")
    press(host, "Go on to the cards")
    shows(host, "Copy the totals")
