"""Work a benefit's door through its pages, as a volunteer or as staff."""

import re
from html import unescape
from uuid import uuid4

from bookings.door.volunteers import add_volunteer, link_path
from tests.bookings.price_lists.benefit import now
from tests.cast import Person


def words(html):
    """Return a page's text on one line."""
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


class Door:
    """This is one person at the door. Each step returns the words of the page that follows."""

    def __init__(self, benefit, person, path, steps):
        self.benefit, self.person, self.path, self.steps = benefit, person, path, path + steps

    def sees(self, page=""):
        return words(self.person.sees(self.path + page))

    def taps(self, **button):
        return words(self.person.sends(self.steps, button))

    def takes_all(self, booking):
        return self.taps(cash=f"{booking.pk}:{now(booking).owed}")

    def on_bill(self, booking, **fields):
        page = "bills/new/" if booking is None else f"bills/{booking.pk}/"
        return words(self.person.sends(self.path + page, fields))

    def takes(self, booking, amount, method="cash", *, rest="", id=None):
        fields = {"pay-id": id or uuid4(), "pay-amount": amount, "pay-method": method}
        return self.on_bill(booking, take=rest, **fields)

    def sells(self, booking, dinners="", chances="", gift="", method="cash", *, id=None, **more):
        fields = {
            "sale-id": id or uuid4(),
            f"sale-{self.benefit.dinner.pk.hex}": dinners,
            f"sale-{self.benefit.chances.pk.hex}": chances,
            "sale-gift": gift,
            "sale-method": method,
        }
        return self.on_bill(booking, sell="", **fields, **more)

    def gives(self, booking, count, **more):
        fields = {"free-id": uuid4(), "free-raffle": self.benefit.raffle.pk, "free-count": count}
        return self.on_bill(booking, give="", **fields, **more)

    def lets_in(self, **fields):
        return words(self.person.sends(f"{self.path}walk-in/", fields))

    def scans(self, code):
        return self.person.browser.post(f"{self.path}scan/", {"code": code}).json()


def staffs_door(benefit, person=None):
    return Door(benefit, person or benefit.cast.host, f"/manage/e/{benefit.event.pk}/", "door/")


def volunteers_door(benefit, name="Val", **options):
    volunteer, key = add_volunteer(benefit.event, name, id=uuid4(), **options)
    door = Door(benefit, Person(), link_path(key), "steps/")
    door.volunteer, door.key = volunteer, key
    return door
