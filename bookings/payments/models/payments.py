"""Store card payments, and what each one charged for."""

from datetime import datetime, timedelta
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from bookings.events.models import Event
from bookings.payments.models.promos import Promo
from bookings.products.models import TicketKind
from bookings.reservations.models import Booking, Purchase, Ticket
from core.players.models import NAME_LENGTH
from core.ui.links import KEY_LENGTH, new_key
from core.venues.models import Venue

STRIPE_ID = 255


# The sum of `Payment.amount`, in SQL.
TOTAL_AMOUNT = models.Sum(
    models.F("seats") * models.F("seat_price") + models.F("lines_amount"),
    default=0,
    output_field=models.BigIntegerField(),
)


class PaymentQuerySet(models.QuerySet["Payment"]):
    def with_money(self) -> "PaymentQuerySet":
        """Return the payments that are for more than nothing."""
        return self.exclude(seat_price=0, lines_amount=0)


class Payment(models.Model):
    """A payment is one Checkout session, for some seats at one price or else for its `lines`.

    Its id is the idempotency key.
    """

    class Status(models.TextChoices):
        OPEN = "open"
        CLOSING = "closing"  # It is no longer wanted, but Stripe may still take the money.
        CLOSED = "closed"  # It can never be paid.
        PAID = "paid"

    id = models.UUIDField(primary_key=True, default=uuid4)
    booking = models.ForeignKey(Booking, models.CASCADE, related_name="payments")
    tickets = models.ManyToManyField(Ticket, related_name="payments")  # Those it pays for now.
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    seats = models.PositiveIntegerField()
    is_for_extras = models.BooleanField(default=False)  # Their tickets are made once it is paid.
    full_price = models.PositiveIntegerField()
    seat_price = models.PositiveIntegerField()
    lines_amount = models.PositiveBigIntegerField(default=0)  # With lines, those prices are 0.
    # For more seats at a night with a price list: the kind that their tickets will be.
    ticket_kind = models.ForeignKey(TicketKind, models.RESTRICT, null=True, related_name="payments")
    currency = models.CharField(max_length=3)
    promo = models.ForeignKey(Promo, models.RESTRICT, null=True, related_name="payments")
    refund_hours = models.PositiveIntegerField(null=True)  # As she was told when she paid.
    starts_at = models.DateTimeField()  # Of the night that she paid for.
    kept = models.PositiveBigIntegerField(default=0)  # For seats given up after the cut-off.
    fee = models.BigIntegerField(null=True)  # Stripe's. None until it has been read.

    # These are the payer's details, and stay hers if she hands her seat on.
    name = models.CharField(max_length=NAME_LENGTH)
    email = models.EmailField(blank=True)
    ticket_key = models.CharField(max_length=KEY_LENGTH)
    # This is in the addresses that Stripe sends her back to, which lead on to her ticket.
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    receipt_key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    served_at = models.CharField(max_length=200)  # The site's address, which a job cannot know.

    is_test = models.BooleanField()
    session_id = models.CharField(max_length=STRIPE_ID, blank=True, db_index=True)
    intent_id = models.CharField(max_length=STRIPE_ID, blank=True, db_index=True)
    url = models.TextField(blank=True)
    offer_ended_at = models.DateTimeField(null=True)  # Her deadline, before paying put it off.
    created_at = models.DateTimeField(default=timezone.now)
    paid_at = models.DateTimeField(null=True)

    objects = PaymentQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["booking"],
                condition=models.Q(status__in=["open", "closing"]),
                name="one_checkout_at_a_time",
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("checkout", args=[self.key])

    @property
    def event(self) -> Event:
        return self.booking.event

    @property
    def venue(self) -> Venue:
        return self.booking.venue

    @property
    def locale(self) -> str:
        return self.venue.locale

    @property
    def site(self) -> str:
        """Return the site's address, for links in emails and from Stripe."""
        return str(settings.SITE_URL or self.served_at)

    @property
    def amount(self) -> int:
        return self.seats * self.seat_price + self.lines_amount

    @property
    def is_itemized(self) -> bool:
        return bool(self.lines_amount)

    @property
    def in_use(self) -> int:
        """Return how much of it pays for what is still on the booking, before any refund."""
        if not self.is_itemized:
            return self.tickets.count() * self.seat_price
        return sum(each.used for each in self.lines.all() if each.ticket_id or each.purchase_id)

    @property
    def discount(self) -> int:
        if self.is_itemized:
            return sum(each.discount for each in self.lines.all())
        return self.seats * self.full_price - self.amount

    @property
    def number(self) -> str:
        """Return the number on its receipt."""
        return self.pk.hex[:10].upper()

    @property
    def is_paid(self) -> bool:
        return self.status == self.Status.PAID

    @property
    def is_the_bookers(self) -> bool:
        """Return whether its payer still holds the booking's link."""
        return self.ticket_key == self.booking.own_ticket.key

    @property
    def is_an_earlier_bookers(self) -> bool:
        """Return whether its payer has handed the booking on.

        Erasing a booker also ends her link, and then her payments have the booking's blank name.
        """
        was_handed_on = self.booking.own_ticket.former_key or self.name != self.booking.name
        return bool(was_handed_on) and not self.is_the_bookers

    @property
    def is_undecided(self) -> bool:
        """Return whether Stripe may yet take the money."""
        return self.status in UNDECIDED

    @property
    def cut_off(self) -> datetime | None:
        """Return the last moment at which cancelling gives a refund, or None if it never does.

        If the venue has moved the night since she paid, she may cancel until it starts.
        """
        hours = self.refund_hours if self.starts_at == self.event.starts_at else 0
        return None if hours is None else self.event.starts_at - timedelta(hours=hours)

    @property
    def is_refundable(self) -> bool:
        return self.cut_off is not None and timezone.now() <= self.cut_off

    @property
    def refunded(self) -> int:
        """Return the amount that has been refunded, or is on its way."""
        return sum(each.amount for each in self.refunds.all() if each.is_going)

    @property
    def refund_on_its_way(self) -> int:
        """Return the part of `refunded` that has yet to reach the buyer."""
        return sum(each.amount for each in self.refunds.all() if each.is_on_its_way)

    @property
    def refund_arrived(self) -> int:
        """Return the part of `refunded` that Stripe or staff have paid back."""
        return self.refunded - self.refund_on_its_way

    @property
    def disputed(self) -> int:
        """Return the amount that the buyer's bank holds, or has given back to her."""
        return sum(each.amount for each in self.disputes.all() if each.has_taken_the_money)

    @property
    def unclaimed(self) -> int:
        """Return the amount that is neither refunded nor owed as a refund."""
        return self.amount - sum(each.amount for each in self.refunds.all() if each.is_promised)


UNDECIDED = (Payment.Status.OPEN, Payment.Status.CLOSING)


class PaymentLine(models.Model):
    """A line is what a payment charged for one seat or one purchase. It stays as on her receipt.

    One that uses more than its amount has money that was kept from another line.
    """

    payment = models.ForeignKey(Payment, models.CASCADE, related_name="lines")
    ticket = models.ForeignKey(Ticket, models.SET_NULL, null=True, related_name="+")
    purchase = models.ForeignKey(Purchase, models.SET_NULL, null=True, related_name="card_lines")
    kind = models.PositiveSmallIntegerField(choices=Purchase.Kind, null=True)  # None for a seat.
    name = models.CharField(max_length=NAME_LENGTH, blank=True)  # Of its kind of ticket, or extra.
    quantity = models.PositiveIntegerField()
    amount = models.PositiveBigIntegerField()
    discount = models.PositiveIntegerField(default=0)  # It is not in the amount.
    used = models.PositiveBigIntegerField(default=0)  # How much of the payment pays for it now.
    refunded = models.PositiveBigIntegerField(default=0)  # Of that, what went back all the same.

    class Meta:
        ordering = ["pk"]
