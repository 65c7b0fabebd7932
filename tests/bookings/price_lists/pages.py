"""Use a benefit's pages as a browser with no JavaScript does."""

from tests.bookings.open_page import OpenPage, words
from tests.cast import Person
from tests.names import email_of


def booking_form(benefit, name="Ana"):
    page = OpenPage(Person(), benefit.event.get_absolute_url())
    page.fields |= {"name": name, "email": email_of(name), "seats": "1"}
    return page


def extra(product):
    return f"extra-{product.pk.hex}"


def field(product, name):
    return f"{product.pk.hex}-{name}"


def ticket_words(booking, then=""):
    return words(Person().sees(booking.get_absolute_url() + then))
