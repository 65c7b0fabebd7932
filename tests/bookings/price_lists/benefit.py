"""Set up a benefit night with a price list, and order from it."""

from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from bookings.price_lists.editing import PriceList, save_price_list
from bookings.products.models import Extra, TicketKind
from bookings.reservations.booking import book
from bookings.reservations.models import Booking, Purchase
from bookings.reservations.orders import Order
from bookings.reservations.party import Party
from bookings.reservations.takings import take_money
from tests.names import email_of


class Benefit:
    """It sells 3 early birds at $25, seats at $30, tables of four at $110, and 4 dinners at $12.

    Three chances in its 50/50 cost $5, and it takes gifts.
    """

    def __init__(self, cast, event=None, seats=40, **choices):
        self.cast, self.event = cast, event or cast.event(seats)
        self.raffle = self.event.raffles.create(name="50/50", split=50)
        tomorrow = timezone.now() + timedelta(days=1)
        self.early = TicketKind(name="Early bird", price=2500, limit=3, until=tomorrow)
        self.regular = TicketKind(name="Regular", price=3000)
        self.table = TicketKind(name="Table of four", price=11000, seats=4)
        self.dinner = Extra(name="Dinner", price=1200, limit=4)
        self.chances = Extra(name="3 raffle tickets", price=500, raffle=self.raffle, chances=3)
        self.save(**choices)

    def save(self, **choices):
        listed = {
            "tickets": [self.early, self.regular, self.table],
            "extras": [self.dinner, self.chances],
            "takes_gifts": True,
        }
        save_price_list(self.event, PriceList(**listed | choices))
        self.event.refresh_from_db()

    def order(self, ticket=None, dinners=0, chances=0, gift=0):
        extras = ((self.dinner.pk, dinners), (self.chances.pk, chances))
        return Order(ticket and ticket.pk, tuple(each for each in extras if each[1]), gift)

    def books(self, name="Ana", people=1, ticket=None, dinners=0, chances=0, gift=0, **options):
        order = self.order(ticket, dinners, chances, gift)
        party = Party(name, email_of(name), ("",) * (people - 1), order=order)
        return book(self.event, party, **options)

    def takes(self, booking, amount, method="cash"):
        return take_money(booking, amount, method, id=uuid4(), by=self.cast.host.user)

    def chances_in_the_draw(self):
        return sum(each.paid_chances for each in Purchase.objects.standing())

    def pot(self):
        return self.raffle.purchases.standing().totals()["received"]


def now(booking):
    """Return the booking as it is stored now."""
    return Booking.objects.get(pk=booking.pk)
