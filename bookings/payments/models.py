"""Store Stripe accounts, promo codes, card payments, refunds and disputes."""

from datetime import datetime, timedelta
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from bookings.events.models import Event
from bookings.products.models import TicketKind
from bookings.reservations.models import Booking, Purchase, Ticket
from bookings.reservations.payment_hooks import CODE_LENGTH
from core.accounts.models import User
from core.players.models import NAME_LENGTH
from core.ui.links import KEY_LENGTH, new_key
from core.ui.money import format_money
from core.venues.models import Venue

MOST_REFUND_HOURS = 24 * 90
PROBLEM_LENGTH = 400
STRIPE_ID = 255
NO_FUNDS = "insufficient funds"  # Stripe's reason, as a refund's `problem` holds it.


class Account(models.Model):
    """An account holds a venue's Stripe key and terms. Its id is in the address of its webhook."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    venue = models.OneToOneField(Venue, models.CASCADE, related_name="stripe")
    sealed_key = models.TextField()
    sealed_webhook_secret = models.TextField(blank=True)
    is_test = models.BooleanField()
    # A seat that is given up this long before the start is refunded. With None, none is.
    refund_hours = models.PositiveIntegerField(null=True, default=24)
    # Whether nights that are paid at the door can also be paid ahead, by card.
    for_door_nights = models.BooleanField(default=True)
    trouble = models.CharField(max_length=PROBLEM_LENGTH, blank=True)  # The latest call's error.
    heard_at = models.DateTimeField(null=True)  # When its latest webhook came.
    refunds_read_at = models.DateTimeField(default=timezone.now)
    may_read_costs = models.BooleanField(default=True)  # The key can see fees and disputes.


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
    def disputed(self) -> int:
        """Return the amount that the buyer's bank holds, or has given back to her."""
        return sum(each.amount for each in self.disputes.all() if each.has_taken_the_money)

    @property
    def unclaimed(self) -> int:
        """Return the amount that is neither refunded nor owed as a refund."""
        return self.amount - sum(each.amount for each in self.refunds.all() if each.is_promised)


UNDECIDED = (Payment.Status.OPEN, Payment.Status.CLOSING)


class PaymentLine(models.Model):
    """A line is what a payment charged for one seat or one purchase. It stays as on her receipt."""

    payment = models.ForeignKey(Payment, models.CASCADE, related_name="lines")
    ticket = models.ForeignKey(Ticket, models.SET_NULL, null=True, related_name="+")
    purchase = models.ForeignKey(Purchase, models.SET_NULL, null=True, related_name="card_lines")
    kind = models.PositiveSmallIntegerField(choices=Purchase.Kind, null=True)  # None for a seat.
    name = models.CharField(max_length=NAME_LENGTH, blank=True)  # Of its kind of ticket, or extra.
    quantity = models.PositiveIntegerField()
    amount = models.PositiveBigIntegerField()
    discount = models.PositiveIntegerField(default=0)  # It is not in the amount.
    used = models.PositiveBigIntegerField(default=0)  # How much of the amount pays for it now.
    refunded = models.PositiveBigIntegerField(default=0)  # Of that, what went back all the same.

    class Meta:
        ordering = ["pk"]


class Reason(models.TextChoices):
    CANCELLED = "cancelled", _("The booking was canceled")
    FEWER_SEATS = "fewer_seats", _("A seat was given up")
    FEWER_ITEMS = "fewer_items", _("Part of the order was given up")
    CALLED_OFF = "called_off", _("The night was canceled")
    NO_SEAT = "no_seat", _("The payment was not needed, or came after the seats had gone")
    BY_STAFF = "by_staff", _("Refunded by the venue")
    IN_STRIPE = "in_stripe", _("Refunded in Stripe’s dashboard")


class Refund(models.Model):
    """A refund returns all or part of a payment.

    Its id is the idempotency key, and is in its metadata at Stripe.
    """

    class Status(models.TextChoices):
        PLANNED = "planned", _("On its way")  # It can still shrink, or be withdrawn.
        SENDING = "sending", _("On its way")  # Stripe may have it.
        PENDING = "pending", _("On its way")
        SUCCEEDED = "succeeded", _("Refunded")
        FAILED = "failed", _("Failed")
        REPLACED = "replaced", _("Failed, and made up for since")
        BY_HAND = "by_hand", _("Paid back another way")

    id = models.UUIDField(primary_key=True, default=uuid4)
    payment = models.ForeignKey(Payment, models.CASCADE, related_name="refunds")
    amount = models.PositiveBigIntegerField()
    reason = models.CharField(max_length=12, choices=Reason)
    status = models.CharField(max_length=10, choices=Status, default=Status.PLANNED, db_index=True)
    stripe_id = models.CharField(max_length=STRIPE_ID, blank=True)
    problem = models.CharField(max_length=PROBLEM_LENGTH, blank=True)
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at"]
        constraints = [
            models.CheckConstraint(condition=models.Q(amount__gt=0), name="refund_has_an_amount"),
            models.UniqueConstraint(
                fields=["payment", "stripe_id"],
                condition=~models.Q(stripe_id=""),
                name="one_row_a_refund",
            ),
        ]

    @property
    def booking(self) -> Booking:
        return self.payment.booking

    @property
    def event(self) -> Event:
        return self.payment.event

    @property
    def venue(self) -> Venue:
        return self.payment.venue

    @property
    def has_failed(self) -> bool:
        return self.status == self.Status.FAILED

    @property
    def awaits_funds(self) -> bool:
        """Return whether Stripe holds it back, because the venue's balance is too low."""
        return self.status == self.Status.PENDING and self.problem == NO_FUNDS

    @property
    def is_in_dispute(self) -> bool:
        """Return whether it failed, and her bank has taken the money instead."""
        return self.has_failed and self.payment.disputed >= self.amount

    @property
    def is_owed(self) -> bool:
        """Return whether it failed, so that staff must get the money to her."""
        return self.has_failed and not self.is_in_dispute

    @property
    def state(self) -> str:
        """Return its status as staff read it."""
        if self.awaits_funds:
            return gettext("Waiting for money in Stripe")
        return gettext("Left to her bank") if self.is_in_dispute else self.get_status_display()

    @property
    def is_promised(self) -> bool:
        """Return whether it counts as due to the buyer. A failed one does, until it is replaced."""
        return self.status != self.Status.REPLACED

    @property
    def is_going(self) -> bool:
        """Return whether the money has reached the buyer, or is on its way."""
        return self.is_promised and not self.has_failed

    @property
    def status_for_buyer(self) -> str:
        """Return what the buyer reads of this refund, with its reason if she did not expect it."""
        if self.is_in_dispute:
            text = gettext("%(amount)s is being settled by your bank, since it was disputed.")
        elif self.awaits_funds:
            text = gettext("A refund of %(amount)s is delayed. The venue has been told.")
        elif self.has_failed:
            text = gettext(
                "A refund of %(amount)s did not reach your card. The venue has been told."
            )
        elif self.status == self.Status.BY_HAND:
            text = gettext("%(amount)s was paid back to you another way.")
        elif self.status == self.Status.SUCCEEDED:
            text = gettext("%(amount)s is refunded to your card.")
        else:
            text = gettext("%(amount)s is on its way back to your card.")
        text %= {"amount": format_money(self.amount, self.payment)}
        return f"{self.get_reason_display()}. {text}" if self.reason == Reason.NO_SEAT else text


class Dispute(models.Model):
    """A dispute is a buyer's claim to her bank that a payment should be given back."""

    class Status(models.TextChoices):
        INQUIRY = "inquiry", _("Her bank has a question")
        OPEN = "open", _("Disputed")
        LOST = "lost", _("Her bank gave it back to her")
        WON = "won", _("The dispute ended in your favor")

    payment = models.ForeignKey(Payment, models.CASCADE, related_name="disputes")
    # It is empty while all that we know is that Stripe gave it as the reason to refuse a refund.
    stripe_id = models.CharField(max_length=STRIPE_ID, blank=True)
    amount = models.PositiveBigIntegerField()
    fee = models.BigIntegerField(default=0)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at"]
        constraints = [
            models.UniqueConstraint(fields=["payment", "stripe_id"], name="one_row_a_dispute")
        ]

    @property
    def has_taken_the_money(self) -> bool:
        return self.status in (self.Status.OPEN, self.Status.LOST)
