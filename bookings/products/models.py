"""Store an event's kinds of ticket, its extras and its raffles."""

from datetime import datetime, time, timedelta
from typing import TypeVar
from uuid import uuid4

from django.db import models
from django.utils import timezone

from bookings.events.models import Event
from core.venues.models import Venue

NAME_LENGTH = 80
MAX_KINDS, MAX_EXTRAS, MAX_RAFFLES = 20, 30, 20
MAX_QUANTITY = 500  # Of one extra, in one order.
MAX_CHANCES = 1000  # That one extra gives.
MAX_LIMIT = 1_000_000

Sold = TypeVar("Sold", bound="Product")


class Raffle(models.Model):
    """A raffle is what chances are in. It splits its pot with a winner, or else gives prizes."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    event = models.ForeignKey(Event, models.CASCADE, related_name="raffles")
    name = models.CharField(max_length=NAME_LENGTH)
    split = models.PositiveIntegerField(null=True)  # The winner's percentage of the pot.
    is_closed = models.BooleanField(default=False)  # It has nothing left to win, so none is sold.
    position = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(split__range=(1, 100)), name="split_is_a_percentage"
            )
        ]

    @property
    def venue(self) -> Venue:
        return self.event.venue


class ProductQuerySet(models.QuerySet[Sold]):
    def listed(self) -> "ProductQuerySet[Sold]":
        """Return the products that are on the price list now."""
        return self.filter(is_listed=True)


class Product(models.Model):
    """A product is one item of a price list.

    One that has been sold is never deleted, only taken off the list.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    name = models.CharField(max_length=NAME_LENGTH)
    price = models.PositiveIntegerField()  # In minor units of its event's currency.
    limit = models.PositiveIntegerField(null=True)  # The most that can be sold.
    position = models.PositiveIntegerField(default=0)
    is_listed = models.BooleanField(default=True)

    class Meta:
        abstract = True
        ordering = ["position"]


class TicketKind(Product):
    """A kind of ticket gives its buyer one or more seats. Its price and limit are by the ticket."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="ticket_kinds")
    seats = models.PositiveIntegerField(default=1)
    until = models.DateTimeField(null=True)
    door_only = models.BooleanField(default=False)  # Only staff sell it, and walk-ins get it.

    objects = ProductQuerySet["TicketKind"].as_manager()

    class Meta(Product.Meta):
        constraints = [
            models.CheckConstraint(condition=models.Q(seats__gt=0), name="kind_has_seats")
        ]

    @property
    def has_ended(self) -> bool:
        return self.until is not None and self.until <= timezone.now()

    @property
    def last_moment(self) -> datetime | None:
        """Return its last second on sale, so that one that ends at midnight names the right day."""
        if self.until and self.event.venue.wall(self.until).time() == time():
            return self.until - timedelta(seconds=1)
        return self.until

    def tickets_for(self, seats: int) -> int:
        """Return how many of these tickets it takes to seat this many people."""
        return -(-seats // self.seats)

    def seat_prices(self, seats: int) -> list[int]:
        """Return the price of each of this many seats. The first ones take any odd cents."""
        each, odd = divmod(self.price, self.seats)
        return [each + (at % self.seats < odd) for at in range(seats)]


class Extra(Product):
    """An extra is something sold beside a seat, such as a dinner or some chances in a raffle."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="extras")
    raffle = models.ForeignKey(Raffle, models.RESTRICT, null=True, related_name="extras")
    chances = models.PositiveIntegerField(default=0)  # That each one gives in its raffle.

    objects = ProductQuerySet["Extra"].as_manager()

    class Meta(Product.Meta):
        constraints = [
            models.CheckConstraint(
                condition=models.Q(raffle=None, chances=0)
                | models.Q(raffle__isnull=False, chances__gt=0),
                name="chances_are_in_a_raffle",
            )
        ]
