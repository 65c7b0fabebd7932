"""Store promo codes, and the seats whose price they lowered."""

from typing import Any
from uuid import uuid4

from django.db import models

from bookings.events.models import Event
from bookings.reservations.models import Ticket
from bookings.reservations.payment_hooks import CODE_LENGTH
from core.venues.models import Venue


class Promo(models.Model):
    """A promo code takes a percentage or an amount off each seat."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    venue = models.ForeignKey(Venue, models.CASCADE, related_name="promos")
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="+")  # Or any night.
    code = models.CharField(max_length=CODE_LENGTH)
    percent_off = models.PositiveIntegerField(default=0)
    amount_off = models.PositiveIntegerField(default=0)
    currency = models.CharField(max_length=3)  # Of its amount. The venue's own can change later.
    most_seats = models.PositiveIntegerField(null=True)
    last_day = models.DateField(null=True)
    is_ended = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["venue", "code"],
                condition=models.Q(is_ended=False),
                name="one_promo_a_code",
            ),
            models.CheckConstraint(
                condition=models.Q(percent_off__lte=100), name="at_most_all_off"
            ),
        ]

    def save(self, *args: Any, **options: Any) -> None:
        """Save the code, in its venue's currency unless it has one."""
        self.currency = self.currency or self.venue.currency
        super().save(*args, **options)

    @property
    def locale(self) -> str:
        return self.venue.locale

    @property
    def has_former_currency(self) -> bool:
        return bool(self.amount_off) and self.currency != self.venue.currency

    def discounted_price(self, price: int) -> int:
        """Return the price of a seat after the discount. An odd cent goes to the buyer."""
        return max(price * (100 - self.percent_off) // 100 - self.amount_off, 0)


class PromoSeat(models.Model):
    """This says which code lowered a seat's own price. A payment at one price names its code."""

    ticket = models.OneToOneField(Ticket, models.CASCADE, primary_key=True, related_name="+")
    promo = models.ForeignKey(Promo, models.RESTRICT, related_name="seats")
