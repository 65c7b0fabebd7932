"""Store the money that goes back from a card payment, as a refund or in a dispute."""

from uuid import uuid4

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from bookings.events.models import Event
from bookings.payments.models.accounts import PROBLEM_LENGTH
from bookings.payments.models.payments import STRIPE_ID, Payment
from bookings.reservations.models import Booking
from core.accounts.models import User
from core.ui.money import format_money
from core.venues.models import Venue

NO_FUNDS = "insufficient funds"  # Stripe's reason, as a refund's `problem` holds it.


class Reason(models.TextChoices):
    CANCELLED = "cancelled", _("The booking was canceled")
    FEWER_SEATS = "fewer_seats", _("A seat was given up")
    FEWER_ITEMS = "fewer_items", _("Part of the order was given up")
    CALLED_OFF = "called_off", _("The night was canceled")
    NO_SEAT = "no_seat", _("The payment was not needed, or came after the seats had gone")
    BY_STAFF = "by_staff", _("Refunded by the venue")
    IN_STRIPE = "in_stripe", _("Refunded in Stripe’s dashboard")


CAN_BE_UNDONE = (Reason.CANCELLED, Reason.CALLED_OFF)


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
    def is_on_its_way(self) -> bool:
        return self.status in (self.Status.PLANNED, self.Status.SENDING, self.Status.PENDING)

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
            text = gettext("%(amount)s was refunded to your card.")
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
