"""A booker goes back to fix a typo, and a host works the door on bad wifi."""

from playwright.sync_api import expect

from tests.journeys.steps import press, shows, unfold


def test_going_back_to_fix_an_email_typo_books_once(room_for):
    room = room_for(1)
    ana = room.phone(room.event["url"])
    ana.get_by_label("Your name").fill("Zoe Park")
    ana.get_by_label("Your email").fill("zoe@exmaple.com")
    press(ana, "Book my seat")
    shows(ana, "You’re in")
    ana.go_back()  # Chromium fetches the page again, so its hidden fields are new.
    ana.get_by_label("Your name").fill("Zoe Park")
    ana.get_by_label("Your email").fill("zoe@example.com")
    press(ana, "Book my seat")
    press(ana, "Yes, correct my booking")
    shows(ana, "You’re in")
    bookings = room.staff("GET", f"{room.path}bookings/")["results"]
    assert [each["email"] for each in bookings[1:]] == ["zoe@example.com"]


def test_the_door_names_lost_taps_and_gives_money_back(room_for, examine):
    room = room_for(["Bo Okafor"])
    room.staff("PATCH", room.path, {"entry": "door", "price": 500})
    party = {"name": "Ana Reyes", "guests": ["Cy Lindqvist", "Di Moss", "Ed Ruiz"]}
    ticket = room.staff("POST", f"{room.path}bookings/", party)["tickets"][0]["url"]
    host = room.host("")
    failed = host.locator("#door-error")

    host.context.set_offline(True)
    press(host, "Take $5 from Bo")
    press(host, "Check in Cy")
    expect(failed.locator("li")).to_have_count(2)
    host.context.set_offline(False)
    press(host, "Take $20 for all")
    shows(host, "$20 taken in cash")
    expect(failed).to_contain_text("“Take $5 from Bo Okafor” did not reach the server")
    examine(host, "1-lost-taps")
    press(host, "Take $5 from Bo")
    expect(failed.locator("li")).to_have_count(1)

    host.get_by_label("Find a name").fill("Ptat")
    press(host, "as a new player")
    shows(host, "now has 6 seats")
    expect(failed).to_contain_text("Check in Cy Lindqvist")
    press(host, "Dismiss")
    press(host, "Take $5 from Ptat")
    shows(host, "$30 taken")
    examine(host, "2-walk-in")
    press(host, "Remove walk-in")
    shows(host, "The night has 5 seats again")
    press(host, "Give back $5")
    shows(host, "$25 taken")

    door = host.url
    host.goto(f"{ticket}change/")
    unfold(host, "Give up several seats")
    for name in ("Di Moss", "Ed Ruiz"):
        host.get_by_role("checkbox", name=name).check()
    examine(host, "3-give-up-seats")
    press(host, "Give up the checked seats")
    shows(host, "The door has $10 to give back")
    host.goto(door)
    examine(host, "4-to-give-back")
    host.goto(f"{door}money/")
    shows(host, "In the cash box")
    examine(host, "5-ledger")
