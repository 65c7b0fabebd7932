"""Store door prizes and baskets, the draws for them, and what a split paid out."""

from uuid import UUID, uuid4

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.models import Event
from bookings.events.movements import Movement
from bookings.products.models import Raffle
from bookings.reservations.models import Booking, Purchase, Ticket
from core.accounts.models import User
from core.crypto import digest
from core.players.models import NAME_LENGTH, Player
from core.ui.money import format_money
from core.venues.models import Venue

PRIZE_LENGTH = 120
DONOR_LENGTH = 80
DESCRIPTION_LENGTH = 500
MAX_PRIZES = 500  # A night's door prizes, or one raffle's baskets.


class DrawSettings(models.Model):
    """A night has this row once it has had a door prize or a raffle."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="+")
    one_win_each = models.BooleanField(default=False)  # Of the door prizes.
    version = models.PositiveIntegerField(default=0)  # Rises with what the big screen shows.


class Prize(models.Model):
    """A prize is one thing that is drawn for: a raffle's basket, or with no raffle a door prize."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    event = models.ForeignKey(Event, models.CASCADE, related_name="draw_prizes")
    raffle = models.ForeignKey(Raffle, models.CASCADE, null=True, related_name="prizes")
    name = models.CharField(max_length=PRIZE_LENGTH)
    description = models.CharField(max_length=DESCRIPTION_LENGTH, blank=True)
    donor = models.CharField(max_length=DONOR_LENGTH, blank=True)
    position = models.PositiveIntegerField(default=0)
    is_removed = models.BooleanField(default=False)  # Its row stays, for draws that were undone.

    class Meta:
        ordering = ["position"]

    @property
    def venue(self) -> Venue:
        return self.event.venue


class Placement(models.Model):
    """A placement is some of a party's chances, put toward one basket."""

    booking = models.ForeignKey(Booking, models.CASCADE, related_name="placements")
    prize = models.ForeignKey(Prize, models.CASCADE, related_name="placements")
    count = models.PositiveIntegerField()
    won_before = models.PositiveIntegerField()  # How many of the raffle's baskets had been won.

    class Meta:
        ordering = ["pk"]


class DrawQuerySet(models.QuerySet["Draw"]):
    def standing(self) -> "DrawQuerySet":
        """Return the draws whose winners have their prizes: neither undone nor drawn again."""
        again = Draw.objects.filter(replaces=models.OuterRef("pk"), undo=None)
        return self.filter(~models.Exists(again), undo=None)

    def with_related(self) -> "DrawQuerySet":
        """Return the draws with their prizes and winners loaded."""
        return self.select_related("prize", "raffle", "player", "ticket__player")


class Draw(models.Model):
    """A draw names the winner of a prize, or with no prize, of a split.

    It is never changed or deleted. Drawing again adds one that `replaces` it, and an undo adds an
    `Undo`.
    """

    uid = models.UUIDField(unique=True, default=uuid4)  # A client may choose it, to repeat safely.
    event = models.ForeignKey(Event, models.CASCADE, related_name="draws")
    raffle = models.ForeignKey(Raffle, models.RESTRICT, null=True, related_name="draws")
    prize = models.ForeignKey(Prize, models.RESTRICT, null=True, related_name="draws")
    replaces = models.ForeignKey("self", models.CASCADE, null=True, related_name="redraws")

    from_a_bowl = models.BooleanField(default=False)  # Staff drew it by hand, and recorded it.
    player = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="draws")
    typed_name = models.CharField(max_length=NAME_LENGTH, blank=True)  # If she is not on the list.
    # Her ticket, and a hash of its link at the time. See `winner`.
    ticket = models.ForeignKey(Ticket, models.SET_NULL, null=True, related_name="+")
    ticket_mark = models.CharField(max_length=64, blank=True, default="")
    # The party that has one chance fewer for the other baskets, while this draw stands.
    uses_chance_of = models.ForeignKey(Booking, models.SET_NULL, null=True, related_name="+")

    # A split's pot at the time, and the winner's part of it, in minor units.
    pot = models.PositiveBigIntegerField(null=True)
    amount = models.PositiveBigIntegerField(null=True)

    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    objects = DrawQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(prize__isnull=False, amount=None)
                | models.Q(prize=None, raffle__isnull=False, amount__isnull=False),
                name="draw_is_for_a_prize_or_a_split",
            )
        ]

    @property
    def venue(self) -> Venue:
        return self.event.venue

    @property
    def winner(self) -> Player | None:
        """Return the winner, if she is on the list.

        A win follows a new name on its ticket, as when a guest is named, but not a handover.
        """
        if self.ticket and digest(self.ticket.key) == self.ticket_mark:
            return self.ticket.player
        return self.player

    def is_standing(self) -> bool:
        """Look up whether it is neither undone nor drawn again."""
        return Draw.objects.standing().filter(pk=self.pk).exists()

    @property
    def winner_name(self) -> str:
        return self.winner.name if self.winner else self.typed_name

    @property
    def what(self) -> str:
        """Return the name of its prize, or of its split."""
        won = self.prize or self.raffle
        assert won
        return won.name

    @property
    def what_was_won(self) -> str:
        """Return the name of its prize, or its sum with the name of its split."""
        if self.amount is None:
            return self.what
        amount = format_money(self.amount, self.event)
        return _("%(amount)s in the %(what)s") % {"amount": amount, "what": self.what}

    @property
    def entries_by_weight(self) -> "models.QuerySet[Entry]":
        return self.entries.select_related("player").order_by("-weight", "player__name_key", "pk")

    @property
    def target_id(self) -> UUID:
        """Return the id of its prize, or of its split."""
        target = self.prize_id or self.raffle_id
        assert target
        return target


class Entry(models.Model):
    """An entry holds the chances that one person had in one draw."""

    draw = models.ForeignKey(Draw, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="draw_entries")
    chances = models.PositiveBigIntegerField()
    placed = models.PositiveBigIntegerField(default=0)  # Of those, put toward this very basket.
    weight = models.PositiveBigIntegerField()  # Her odds were her part of the draw's weights.


class Undo(models.Model):
    """An undo takes back a draw. If that had replaced another, the earlier one stands again."""

    draw = models.OneToOneField(Draw, models.CASCADE, primary_key=True, related_name="undo")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)


class Absence(models.Model):
    """An absence keeps someone out of the door prizes, because she had left when she was drawn."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="absences")
    player = models.ForeignKey(Player, models.CASCADE, related_name="absences")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="one_absence_each")]


class Lapse(models.Model):
    """A lapse is unpaid raffle tickets that came off a bill as their raffle closed.

    It is kept so that they can go back on if the raffle opens again.
    """

    purchase = models.ForeignKey(Purchase, models.CASCADE, related_name="+")
    quantity = models.PositiveIntegerField()

    class Meta:
        ordering = ["pk"]


class RafflePayout(Movement):
    """A raffle payout is a split's winnings, below zero, or the undo of them."""

    raffle = models.ForeignKey(Raffle, models.RESTRICT, related_name="payouts")
    draw = models.ForeignKey(Draw, models.RESTRICT, related_name="payouts")

    @property
    def winner_name(self) -> str:
        """Return the winner's full name. Select `draw__player` with a list of these."""
        return self.draw.winner_name
