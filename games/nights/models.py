"""Seats and entries are facts. Cards are a cache, rebuilt from them."""

import secrets
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from bookings.events.models import Event
from core.accounts.models import User
from core.players.models import Player
from core.ui.links import KEY_LENGTH, new_key
from core.venues.models import Venue
from games.rules import cards

LABEL_LENGTH = 100


def new_seed() -> str:
    return secrets.token_hex(16)


class EventRules(models.Model):
    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="+")
    preset = models.CharField(max_length=20)
    # Every setting, so that a played night scores the same even if its preset is ever changed.
    settings = models.JSONField()


class Night(models.Model):
    class Status(models.TextChoices):
        PLAYING = "playing"
        FINISHED = "finished"

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True)
    rules = models.OneToOneField(EventRules, models.CASCADE, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    played_on = models.DateField(db_index=True)  # The event's date at its venue.
    seed = models.CharField(max_length=32, default=new_seed)
    odd_numbers = models.CharField(max_length=10)
    screen_key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    # The round in play, or the last one. It is empty only while the night is being made.
    current = models.ForeignKey("Round", models.SET_NULL, null=True, related_name="+")
    version = models.PositiveIntegerField(default=0)  # Rises with each change that all tables see.
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    @property
    def venue(self) -> Venue:
        return self.event.venue

    @property
    def is_finished(self) -> bool:
        return self.status == self.Status.FINISHED

    @property
    def round(self) -> "Round":
        assert self.current is not None
        return self.current


class Entrant(models.Model):
    """A player at one night, with names that tell her from everyone else there."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="entrances")
    name = models.CharField(max_length=LABEL_LENGTH)
    public_name = models.CharField(max_length=LABEL_LENGTH)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["night", "player"], name="one_entrance_per_night"),
            models.UniqueConstraint(fields=["night", "name"], name="names_differ_in_a_night"),
        ]


class Table(models.Model):
    """Its key lasts all night."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="tables")
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    version = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["night", "number"], name="one_table_per_number")
        ]

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.key])


class Round(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        CLOSED = "closed"
        DROPPED = "dropped"  # Begun, but never played.

    id = models.UUIDField(primary_key=True, default=uuid4)
    night = models.ForeignKey(Night, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    table_count = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    opened_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["night", "number"],
                condition=~models.Q(status="dropped"),
                name="one_round_per_number",
            ),
            models.UniqueConstraint(
                fields=["night"], condition=models.Q(status="open"), name="one_open_round"
            ),
        ]


class Seat(models.Model):
    """With no table, she sits the round out. A seat with no row is a ghost's."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="seats", db_index=False)
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="seats")
    table = models.PositiveIntegerField(null=True)
    number = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "entrant"], name="one_place_per_round"),
            models.UniqueConstraint(
                fields=["round", "table", "number"], name="one_player_per_seat"
            ),
            models.CheckConstraint(
                condition=models.Q(table=None, number=None)
                | models.Q(table__isnull=False, number__isnull=False, number__range=(1, 4)),
                name="seated_or_sitting_out",
            ),
        ]


class Entry(models.Model):
    """Only ever added: an undo is another entry. The primary key is the order of arrival."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="entries", db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, null=True, db_index=False)  # None: the bell.
    uid = models.UUIDField(default=uuid4)  # Made by the client, so that a repeat is recognised.
    data = models.JSONField()
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["round", "table"])]
        constraints = [models.UniqueConstraint(fields=["table", "uid"], name="one_entry_per_id")]


class LateEntry(models.Model):
    """An entry that came after its round had closed. It is kept for the host, and not counted."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="late_entries")
    table = models.ForeignKey(Table, models.CASCADE, db_index=False)
    uid = models.UUIDField()
    data = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "uid"], name="one_late_entry_per_id")
        ]


class Counts(models.Model):
    wins = models.PositiveIntegerField()
    losses = models.PositiveIntegerField()
    buncos = models.PositiveIntegerField()
    minis = models.PositiveIntegerField()
    wipeouts = models.PositiveIntegerField()
    points = models.PositiveIntegerField()

    class Meta:
        abstract = True

    @property
    def card(self) -> cards.Card:
        return cards.Card(
            self.wins, self.losses, self.buncos, self.minis, self.wipeouts, self.points
        )


class RoundCard(Counts):
    """What one closed round put on one player's card."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="cards", db_index=False)
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="round_cards")
    last_bunco = models.BooleanField()  # She got her table's latest bunco of the round.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "entrant"], name="one_card_per_round")
        ]


class Card(Counts):
    """One player's card for a finished night."""

    entrant = models.OneToOneField(Entrant, models.CASCADE, primary_key=True)
