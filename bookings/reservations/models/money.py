"""Store what a party buys beside its seats, and the money that staff take from it."""

from typing import Self
from uuid import uuid4

from django.db import models
from django.db.models.functions import Greatest, Least
from django.utils import timezone
from django.utils.translation import gettext

from bookings.events.models import Event
from bookings.events.movements import Movement
from bookings.products.models import NAME_LENGTH, Extra, Raffle
from bookings.reservations.models.bookings import STANDING, Booking
from core.accounts.models import User
from core.players.models import Player
from core.venues.models import Venue


class PurchaseQuerySet(models.QuerySet["Purchase"]):
    def standing(self) -> "PurchaseQuerySet":
        """Return the purchases of confirmed parties and of supporters, at nights that are on."""
        return self.filter(
            quantity__gt=0, booking__status__in=STANDING, booking__event__is_cancelled=False
        )

    def standing_or_spent(self) -> "PurchaseQuerySet":
        """Return the standing purchases, and those that are spent whatever became of the party."""
        counts = models.Q(booking__status__in=STANDING) | models.Q(drawn_at__isnull=False)
        return self.filter(counts, quantity__gt=0, booking__event__is_cancelled=False)

    def totals(self) -> dict[str, int]:
        """Return the sums of these purchases' `due`, `door_money` and `received`.

        `part_paid` is what has been paid toward items that it does not cover. `part_received`
        is the same after refunds, so it includes what is left of an item that is partly refunded.
        """
        amount = models.F("quantity") * models.F("price")
        paid = Least(models.F("by_card") + models.F("at_door"), amount)
        sums = {
            "due": amount - paid,
            "door_money": Greatest(paid - models.F("by_card"), 0),
            "received": paid - models.F("refunded"),
            "part_paid": paid % Greatest("price", 1),
            "part_received": (paid - models.F("refunded")) % Greatest("price", 1),
        }
        whole = models.BigIntegerField()
        return self.aggregate(
            **{name: models.Sum(each, default=0, output_field=whole) for name, each in sums.items()}
        )


class Purchase(models.Model):
    """A purchase is one line of a party's bill, other than a seat, at the price it was sold at.

    Its quantity only ever falls, and buying more adds another purchase. So money that it no longer
    needs is never taken for something else.
    """

    class Kind(models.IntegerChoices):
        """These are in the order in which a part payment covers them, after the seats."""

        EXTRA = 1
        CHANCES = 2
        GIFT = 3

    id = models.UUIDField(primary_key=True, default=uuid4)
    booking = models.ForeignKey(Booking, models.CASCADE, related_name="purchases")
    kind = models.PositiveSmallIntegerField(choices=Kind)
    # A gift has no extra, and nor have the chances that staff give.
    extra = models.ForeignKey(Extra, models.RESTRICT, null=True, related_name="purchases")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    price = models.PositiveBigIntegerField()  # Of each, in minor units.
    quantity = models.PositiveIntegerField()
    ran_out = models.PositiveIntegerField(default=0)  # Others bought these while she had no seat.
    raffle = models.ForeignKey(Raffle, models.RESTRICT, null=True, related_name="purchases")
    chances = models.PositiveIntegerField(default=0)  # That each gives.
    # When its chances were first in a draw. From then on they are spent, and their money stays.
    drawn_at = models.DateTimeField(null=True)

    # These are copies of what the takings and the card payments hold for it.
    at_door = models.PositiveBigIntegerField(default=0)
    by_card = models.PositiveBigIntegerField(default=0)
    refunded = models.PositiveBigIntegerField(default=0)  # Of `by_card`, though the line stands.

    sale = models.UUIDField(null=True, db_index=True)  # The request that added it to the booking.
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    position = models.PositiveIntegerField(default=0)  # Among those that were bought together.

    objects = PurchaseQuerySet.as_manager()

    class Meta:
        ordering = ["kind", "created_at", "position"]

    @property
    def event(self) -> Event:
        return self.booking.event

    @property
    def venue(self) -> Venue:
        return self.booking.venue

    def copy_gift(self, booking: Booking, amount: int) -> "Purchase":
        """Add an unpaid gift of this amount to a bill, as part of the same sale as this one."""
        same = {name: getattr(self, name) for name in ("kind", "sale", "by_id", "created_at")}
        return booking.purchases.create(
            price=amount, quantity=1, position=self.position + 1, **same
        )

    @property
    def label(self) -> str:
        if self.kind == self.Kind.GIFT:
            return gettext("Gift")
        return self.name if self.extra_id else gettext("Free chances")

    @property
    def cost(self) -> int:
        return self.quantity * self.price

    @property
    def due(self) -> int:
        return max(self.cost - self.by_card - self.at_door, 0)

    @property
    def door_money(self) -> int:
        """Return how much of what staff took for it is needed to pay for it."""
        return min(self.at_door, max(self.cost - self.by_card, 0))

    @property
    def received(self) -> int:
        """Return the money that has come in for it, and has not gone back."""
        return self.cost - self.due - self.refunded

    @property
    def paid_quantity(self) -> int:
        """Return how many are paid for in full, even if the money has gone back to a card."""
        return (self.cost - self.due) // self.price if self.price else self.quantity

    @property
    def paid_chances(self) -> int:
        """Return the chances that count in a draw. A part payment buys only whole extras."""
        return self.chances * (self.received // self.price if self.price else self.quantity)

    @property
    def refunded_chances(self) -> int:
        """Return the chances that were paid for, and that a refund has taken out of the draw."""
        return self.chances * self.paid_quantity - self.paid_chances


class Taking(Movement):
    """A taking is one sum that staff took from a party or gave back to it, or an undo of either.

    It belongs to the party, so it outlasts any seat that it paid for.
    """

    class Kind(models.TextChoices):
        TAKEN = "taken"
        GIVEN_BACK = "given_back"
        MOVED = "moved"  # It has no amount, and puts money that was to be given back to a new use.
        UNDONE = "undone"  # It has `undoes` only if it undoes the whole of that taking.

    booking = models.ForeignKey(Booking, models.CASCADE, related_name="takings")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.TAKEN)
    # The part of the amount that is for each seat, by its ticket's id, and for each purchase. Any
    # rest is for nothing.
    by_seat = models.JSONField(default=dict)
    by_purchase = models.JSONField(default=dict)
    undoes_part_of = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    # The taking that first recorded this money, if it was recorded again with another method or on
    # another bill.
    original = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    follows_gift = models.BooleanField(default=False)  # It moves money to its giver's own bill.

    def reversal(self, by: User | None) -> Self:
        undo = super().reversal(by)
        undo.kind, undo.follows_gift = self.Kind.UNDONE, False
        undo.by_seat = {seat: -amount for seat, amount in self.by_seat.items()}
        undo.by_purchase = {line: -amount for line, amount in self.by_purchase.items()}
        return undo

    @property
    def first_id(self) -> int:
        """Return the id of the taking that first recorded this money, which may be its own."""
        return int(self.original_id or self.undoes_id or self.undoes_part_of_id or self.pk)

    @property
    def amount_for_nothing(self) -> int:
        """Return the part of its amount that is for no seat or purchase."""
        return int(self.amount - sum((self.by_seat | self.by_purchase).values()))

    @property
    def new_uses(self) -> dict[str, int]:
        """Return what a taking of the kind `MOVED` put toward each seat or purchase, by its id."""
        return {line: n for line, n in (self.by_seat | self.by_purchase).items() if n > 0}

    @property
    def amount_used(self) -> int:
        return sum(self.new_uses.values())

    @property
    def former_booker(self) -> "FormerBooker | None":
        """Return who paid it, or what it undoes, if she has since handed her seat on."""
        since = (e for e in self.booking.former_bookers.all() if e.last_taking_id >= self.first_id)
        return next(since, None)

    @property
    def payer_name(self) -> str:
        return former.player.name if (former := self.former_booker) else self.booking.name


class FormerBooker(models.Model):
    """A former booker handed her seat on after staff had taken money from her."""

    booking = models.ForeignKey(Booking, models.CASCADE, related_name="former_bookers")
    player = models.ForeignKey(Player, models.CASCADE, related_name="handed_on")
    last_taking = models.OneToOneField(Taking, models.CASCADE, related_name="+")
    gifts_id = models.UUIDField(default=uuid4)  # The request that lists her as a supporter.

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.player.name
