"""Defines a night's awards, each winner's share, what was handed over, and the kitty's entries."""

from functools import cached_property
from typing import Any, Self
from uuid import uuid4

from django.db import models
from django.utils import timezone

from bookings.events.models import Event
from bookings.events.movements import Movement
from core.accounts.models import User
from core.audit.actions import Money
from core.crypto import digest
from core.players.models import Player
from core.venues.models import Venue
from games.nights.house import House
from games.nights.models import Entrant, Night
from games.rules.prizes import OF_A_ROLL, Category, Prize

GIFT_LENGTH = 60
REASON_LENGTH = 200


class Award(models.Model):
    """Represents one prize of one night. Once given, a correction can only flag it."""

    class Status(models.TextChoices):
        GIVEN = "given"
        TIED = "tied"
        UNCLAIMED = "unclaimed"
        WAITING = "waiting"
        LEFT_OUT = "left_out"

    id = models.UUIDField(primary_key=True, default=uuid4)
    night = models.ForeignKey(Night, models.CASCADE, related_name="awards")
    position = models.PositiveIntegerField()
    category = models.CharField(max_length=20)
    gift = models.CharField(max_length=GIFT_LENGTH, blank=True)
    amount = models.PositiveBigIntegerField(null=True)  # Minor units. None for a gift.
    currency = models.CharField(max_length=3)
    status = models.CharField(max_length=10, choices=Status)
    # Whom the cards name now, and their figure in the count that the prize is for.
    leaders = models.ManyToManyField(Entrant, related_name="+")
    count = models.PositiveIntegerField(null=True)
    # For a picking order, which has no shares and always follows the cards: its leaders' ids.
    order = models.JSONField(default=list)
    # The ids of those whom the cards named when it was given, or when the host last let it stand.
    given_among = models.JSONField(default=list)
    by_host = models.BooleanField(default=False)
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)  # Why the host overruled.
    dice = models.JSONField(default=dict)  # The dice of a roll-off on screen, by entrant's id.
    # What else has changed since it was given: the amount that the pot now gives it, if that is
    # another, whether a winner's card is gone, and whether too few cards are left for the prize.
    # `stood_with` has all three, as the host let them be.
    worth_now = models.PositiveBigIntegerField(null=True)
    lacks_a_card = models.BooleanField(default=False)
    lacks_players = models.BooleanField(default=False)
    stood_with = models.JSONField(default=dict)
    earlier = models.JSONField(default=list)  # How it stood before each of the host's decisions.

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["night", "position"], name="one_award_per_prize")
        ]

    @property
    def venue(self) -> Venue:
        return self.night.venue

    @property
    def event(self) -> Event:
        return self.night.event

    @property
    def locale(self) -> str:
        return self.venue.locale

    @cached_property
    def house(self) -> House:
        return House.stored(self.night.rules)

    @property
    def prize(self) -> Prize:
        """Return the prize that it is for. A night's prizes are fixed while it has awards."""
        return self.house.prizes.prizes[self.position]

    @property
    def is_an_order(self) -> bool:
        return self.category == Category.ORDER

    @property
    def is_left_out(self) -> bool:
        return self.status == self.Status.LEFT_OUT

    @property
    def is_hosts_choice(self) -> bool:
        return self.category == Category.CHOSEN

    @property
    def awaits_choice(self) -> bool:
        """Return whether the host has yet to name the winner of a prize that no card decides."""
        return self.is_hosts_choice and self.is_unclaimed

    @property
    def went_unwon(self) -> bool:
        """Return whether nobody qualified for it, and the host has not given it to anyone."""
        return self.is_unclaimed and not self.is_hosts_choice

    @property
    def was_given_unearned(self) -> bool:
        """Return whether the host gave it to someone although the cards named nobody."""
        return self.is_given and self.by_host and not (self.given_among or self.is_hosts_choice)

    @property
    def goes_by_sequence(self) -> bool:
        """Return whether it is for whichever roll came first, or last."""
        return self.prize.kind in OF_A_ROLL and not self.prize.by_round

    @property
    def is_worth_nothing(self) -> bool:
        """Return whether it is a share of a pot that the fixed amounts have used up."""
        return self.amount == 0 and not self.gift

    @property
    def is_given(self) -> bool:
        return self.status == self.Status.GIVEN

    @property
    def is_tied(self) -> bool:
        return self.status == self.Status.TIED

    @property
    def is_unclaimed(self) -> bool:
        return self.status == self.Status.UNCLAIMED

    @property
    def needs_host(self) -> bool:
        """Return whether the cards left this prize for the host to decide."""
        return (self.is_tied or self.is_unclaimed) and not self.is_an_order

    @property
    def can_roll_off(self) -> bool:
        """Return whether the host may roll on screen. Dice cannot say whose roll came last."""
        return self.went_unwon or (self.is_tied and not self.goes_by_sequence)

    @property
    def can_split(self) -> bool:
        """Return whether this is tied money with no gift, which the leaders can share."""
        return self.is_tied and self.amount is not None and not self.gift

    @property
    def has_a_later_place(self) -> bool:
        """Return whether another prize is for a later place in the same count."""
        mine = self.prize
        return any(
            (each.kind, each.about) == (mine.kind, mine.about) and each.place > mine.place
            for each in self.house.prizes.prizes
        )

    @property
    def shows_count(self) -> bool:
        """Return whether to show the leaders' figure, which a chosen winner may not have."""
        chosen_by_host = self.by_host and not self.dice
        return self.count is not None and not chosen_by_host and not self.is_flagged

    @property
    def leader_names(self) -> list[str]:
        """Return the full names of those whom the cards name now."""
        return [entrant.name for entrant in self.leaders.all()]

    @property
    def has_other_leaders(self) -> bool:
        """Return whether the cards now name other players than when it was given.

        That is no news if those are its winners.
        """
        leaders = sorted(each.pk for each in self.leaders.all())
        if not self.is_given or leaders == self.given_among:
            return False
        return leaders != sorted(each.entrant_id for each in self.shares.all())

    @property
    def has_other_worth(self) -> bool:
        """Return whether the pot has changed under it, and the host has yet to answer that."""
        return self.worth_now not in (None, self.stood_with.get("worth_now"))

    @property
    def has_lost_a_winner(self) -> bool:
        """Return whether a winner's card is gone, and the host has yet to answer that."""
        return self.lacks_a_card and not self.stood_with.get("lacks_a_card")

    @property
    def has_too_few_players(self) -> bool:
        """Return whether it would now be left out, and the host has yet to answer that."""
        return self.lacks_players and not self.stood_with.get("lacks_players")

    @property
    def winner_is_in_doubt(self) -> bool:
        return self.has_other_leaders or self.has_lost_a_winner or self.has_too_few_players

    @property
    def is_flagged(self) -> bool:
        """Return whether a correction has put its winner or its amount in doubt."""
        return self.winner_is_in_doubt or self.has_other_worth

    @property
    def mark(self) -> str:
        """Return a text that changes with the award. A button sends it back to say what she saw."""
        people = [sorted(each.pk for each in some) for some in (self.players, self.leaders.all())]
        state = [str(self.status), self.amount, self.worth_now, self.lacks_a_card, people]
        state += ["too few"] * self.lacks_players
        return digest(str([*state, len(self.earlier)]))[:16]

    @property
    def players(self) -> list[Entrant]:
        """Return its winners, or while it is tied, its leaders. A picking order has everyone."""
        if self.is_an_order:
            by_id = {entrant.pk: entrant for entrant in self.leaders.all()}
            return [by_id[pk] for pk in self.order if pk in by_id]
        players = (
            [share.entrant for share in self.shares.all()] if self.is_given else self.leaders.all()
        )
        return sorted(players, key=lambda entrant: entrant.name)


class Share(models.Model):
    """Holds what one winner gets of an award."""

    award = models.ForeignKey(Award, models.CASCADE, related_name="shares")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="shares")
    amount = models.PositiveBigIntegerField(null=True)
    handed_over = models.BooleanField(default=False)  # A copy of what her payouts add up to.

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["award", "entrant"], name="one_share_each")]


class Payout(Movement):
    """A payout is a prize, or part of one, that was handed to a player or collected from her.

    It names its prize and its player, and no award or entrant, so it outlasts a reopened night.
    """

    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="payouts")
    position = models.PositiveIntegerField()
    category = models.CharField(max_length=20)
    of = models.TextField(blank=True, default="")
    place = models.PositiveSmallIntegerField(default=1)
    title = models.TextField(blank=True, default="")
    gift = models.CharField(max_length=GIFT_LENGTH, blank=True)
    # A gift is counted here, beside any amount: -1 as it goes out, and 1 as it comes back.
    gifts = models.SmallIntegerField(default=0)
    winners = models.PositiveIntegerField(default=1)  # How many shared the prize at the time.

    @property
    def house(self) -> House:
        return House.of(self.event)

    @property
    def prize(self) -> Prize:
        """Return what its prize was for when it was handed over."""
        return Prize(Category(self.category), of=self.of, place=self.place, title=self.title)

    @property
    def goes_out(self) -> bool:
        return self.amount < 0 or self.gifts < 0

    def reversal(self, by: User | None) -> Self:
        reversal = super().reversal(by)
        reversal.gifts = -self.gifts
        return reversal


class KittyEntry(models.Model):
    """A kitty entry is money that staff spent from a venue's kitty, or put into it.

    Like a movement it is never changed, and an undo is another row, but it belongs to no event.
    What each night's pot leaves is worked out, and has no entry.
    """

    uid = models.UUIDField(unique=True, default=uuid4)  # A client may choose it, to repeat safely.
    venue = models.ForeignKey(Venue, models.CASCADE, related_name="kitty_entries")
    amount = models.BigIntegerField()  # In minor units. What goes out is below zero.
    currency = models.CharField(max_length=3)
    reason = models.CharField(max_length=REASON_LENGTH)
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undone_by")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def save(self, *args: Any, **options: Any) -> None:
        if self.pk:
            raise TypeError("A kitty entry cannot be changed. Add one that undoes it.")
        super().save(*args, **options)

    @property
    def locale(self) -> str:
        return self.venue.locale

    @property
    def money(self) -> Money:
        """Return the sum that moved, whichever way it went."""
        return Money(abs(self.amount), self.currency)


class Ceremony(models.Model):
    """Holds whether a night's big screen is open, and how far its giving of prizes has got."""

    night = models.OneToOneField(Night, models.CASCADE, primary_key=True, related_name="+")
    screen_seen_at = models.DateTimeField()
    is_running = models.BooleanField(default=False)
    step = models.PositiveIntegerField(default=0)  # The opening, and then two for each prize.
    stepped_at = models.DateTimeField(default=timezone.now)
