"""Defines the models of a night. Seats and entries are facts, and cards are a cache of them."""

import secrets
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from bookings.events.models import Event
from core.accounts.models import User
from core.players.models import Player
from core.ui import links
from core.ui.links import KEY_LENGTH, new_key
from core.venues.models import Venue
from games.rules import cards
from games.rules.named_rolls import NAME_LENGTH

LABEL_LENGTH = 100
HOUSE_NAME_LENGTH = 60
CODE_LENGTH = links.CODE_LENGTH
NICKNAME_LENGTH = 20


def new_seed() -> str:
    return secrets.token_hex(16)


def new_code() -> str:
    """Return a random code for a table. Released migrations name this function."""
    return links.new_code()


class StoredHouse(models.Model):
    """Holds a house's rules, customs and prizes.

    Every value is stored, so that a played night scores the same if its preset ever changes.
    """

    preset = models.CharField(max_length=20)
    name = models.CharField(max_length=HOUSE_NAME_LENGTH, blank=True)
    settings = models.JSONField()
    customs = models.JSONField()
    prizes = models.JSONField()

    class Meta:
        abstract = True


class SavedRules(StoredHouse):
    """Holds house rules that a venue keeps under its own name. An event takes a copy."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    venue = models.ForeignKey(Venue, models.CASCADE, related_name="saved_rules")
    currency = models.CharField(max_length=3)  # Of its stake and prizes.

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["venue", "name"], name="one_house_per_name")]


class EventRules(StoredHouse):
    """Holds one event's own copy of its house rules."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="+")


class Night(models.Model):
    """Holds the state of the game at one event."""

    class Status(models.TextChoices):
        PLANNED = "planned"  # It has tables, for printing table cards, but no seats.
        PLAYING = "playing"
        FINISHED = "finished"

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True)
    rules = models.OneToOneField(EventRules, models.CASCADE, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.PLANNED)
    played_on = models.DateField(null=True, db_index=True)  # The event's date at its venue.
    seed = models.CharField(max_length=32, default=new_seed)
    odd_numbers = models.CharField(max_length=10, blank=True)
    # The round by which the host asked to be rid of a table that needed ghosts.
    full_tables_by = models.PositiveIntegerField(default=0)
    screen_key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    # It opens only the list of seats. The screen's key would also show a lobby's code.
    seats_key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    # The round in play, or the last one. A night that is planned, or keyed in from cards, has none.
    current = models.ForeignKey("Round", models.SET_NULL, null=True, related_name="+")
    # For a night keyed in from cards. In any other, the rounds say who holds the prop.
    prop_holder = models.ForeignKey("Entrant", models.SET_NULL, null=True, related_name="+")
    finished_at = models.DateTimeField(null=True)

    # The host's choices, and the times at which the clock acts on them.
    round_seconds = models.PositiveIntegerField(null=True)
    countdown_seconds = models.PositiveIntegerField(null=True)
    bell_at = models.DateTimeField(null=True)
    next_round_at = models.DateTimeField(null=True)
    break_until = models.DateTimeField(null=True)

    # Named rolls that were renamed after the start: each new name, by its old one.
    renamed_rolls = models.JSONField(default=dict)

    bell_tests = models.PositiveIntegerField(default=0)  # How often the host has tested the bell.

    version = models.PositiveIntegerField(default=0)  # Rises with each change that all tables see.
    layout = models.PositiveIntegerField(default=0)  # Rises with those that pages must refetch for.

    # A cache of who holds each prop, by the roll that it follows. It has a version of its own.
    holdings = models.JSONField(default=dict)
    holdings_version = models.PositiveIntegerField(default=0)

    @property
    def venue(self) -> Venue:
        return self.event.venue

    @property
    def is_planned(self) -> bool:
        return self.status == self.Status.PLANNED

    @property
    def is_playing(self) -> bool:
        return self.status == self.Status.PLAYING

    @property
    def is_finished(self) -> bool:
        return self.status == self.Status.FINISHED

    @property
    def is_before_play(self) -> bool:
        """Return whether the starting bell of round 1 is still to come."""
        in_round_1 = self.is_playing and self.round.number == 1
        return self.is_planned or (in_round_1 and self.round.started_at is None)

    @property
    def is_from_cards(self) -> bool:
        """Return whether the night has only final scorecards, and no rounds."""
        return self.is_finished and self.current_id is None

    @property
    def round(self) -> "Round":
        """Return the round in play, or the last one. The night must have one."""
        assert self.current is not None
        return self.current


class Entrant(models.Model):
    """Represents a player at one night, with names that nobody else there has.

    The API gives staff her `name`, and others her `public_name`. Pages show her `shown_name`.
    """

    night = models.ForeignKey(Night, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="entrances")
    name = models.CharField(max_length=LABEL_LENGTH)
    public_name = models.CharField(max_length=LABEL_LENGTH)
    nickname = models.CharField(max_length=NICKNAME_LENGTH, blank=True, default="")
    # `hosting/naming.py` keeps these two. The first is empty unless it differs from `public_name`.
    distinct_name = models.CharField(max_length=LABEL_LENGTH, blank=True, default="")
    is_numbered = models.BooleanField(default=False)  # Only a number tells her from another.
    playing = models.BooleanField(default=True)  # False for a leaver, or a hostess who only hosts.
    pinned_to = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["night", "player"], name="one_entrance_per_night"),
            models.UniqueConstraint(fields=["night", "name"], name="names_differ_in_a_night"),
        ]

    @property
    def shown_name(self) -> str:
        """Return her name for the room to see, such as "Mary Sm." or her nickname."""
        return self.distinct_name or self.public_name


class Table(models.Model):
    """Represents one table of a night. Its key and its short code last all night."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="tables")
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    version = models.PositiveIntegerField(default=0)

    # The table's latest activity. These fields apply only while `heard_in` is the round in play.
    heard_in = models.UUIDField(null=True)
    heard_at = models.DateTimeField(null=True)
    done = models.BooleanField(default=False)
    keeper = models.UUIDField(null=True)  # The phone that keeps score.
    keeper_seat = models.PositiveIntegerField(null=True)
    relieved = models.JSONField(default=list)  # The round's take-overs: an id and a phone each.
    # Its entries, summed up, so that a page of the whole room need not replay them.
    summary = models.TextField(blank=True, default="")
    mark = models.CharField(max_length=50, blank=True, default="")
    bunco_at = models.DateTimeField(null=True)  # When its latest bunco arrived.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["night", "number"], name="one_table_per_number")
        ]

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.key])


class Round(models.Model):
    """Represents one round of a night, including one that was taken back."""

    class Status(models.TextChoices):
        OPEN = "open"
        CLOSED = "closed"
        DROPPED = "dropped"  # Taken back, or never played.

    id = models.UUIDField(primary_key=True, default=uuid4)
    night = models.ForeignKey(Night, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    table_count = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    opened_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)  # The starting bell.
    closed_at = models.DateTimeField(null=True)
    # Who holds the prop after this round, whatever its log says: named by the host, or else kept
    # through a correction, which moves a table's buncos to the end of the log.
    last_bunco = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="+")
    last_bunco_named = models.BooleanField(default=False)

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

    @property
    def venue(self) -> Venue:
        return self.night.venue

    @property
    def event(self) -> Event:
        return self.night.event

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_closed(self) -> bool:
        return self.status == self.Status.CLOSED


class Seat(models.Model):
    """Records where one player sits in a round.

    With no table, she sits the round out. A seat that has no row is a ghost's.
    """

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
    """Records one thing that was entered in a round, such as a roll or the bell.

    Rows are only ever added: an undo is another entry. The primary key is the order of arrival.
    """

    round = models.ForeignKey(Round, models.CASCADE, related_name="entries", db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, null=True, db_index=False)  # None: the bell.
    uid = models.UUIDField(default=uuid4)  # Made by the client, so that a repeat is recognized.
    data = models.JSONField()
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["round", "table"])]
        constraints = [models.UniqueConstraint(fields=["table", "uid"], name="one_entry_per_id")]


class LateEntry(models.Model):
    """Holds an entry that came after its table had closed.

    It counts only if the host accepts it.
    """

    class Status(models.TextChoices):
        WAITING = "waiting"
        ACCEPTED = "accepted"
        DROPPED = "dropped"

    round = models.ForeignKey(Round, models.CASCADE, related_name="late_entries")
    table = models.ForeignKey(Table, models.CASCADE, db_index=False)
    uid = models.UUIDField()
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    data = models.JSONField()
    tapped_at = models.DateTimeField()  # According to the phone that sent it.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "uid"], name="one_late_entry_per_id")
        ]


class Counts(models.Model):
    """Holds the figures that every scorecard has."""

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
        """Return these figures as the rules library's `Card`."""
        return cards.Card(
            self.wins, self.losses, self.buncos, self.minis, self.wipeouts, self.points
        )


class RoundCard(Counts):
    """Holds what one closed round put on one player's card."""

    class LastBunco(models.IntegerChoices):
        NONE = 0
        AT_HER_TABLE = 1
        IN_THE_ROOM = 2

    round = models.ForeignKey(Round, models.CASCADE, related_name="cards", db_index=False)
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="round_cards")
    last_bunco = models.PositiveSmallIntegerField(choices=LastBunco)
    extras = models.JSONField(default=dict)  # Her `head_rounds`, and each named roll by its name.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "entrant"], name="one_card_per_round")
        ]


class Card(Counts):
    """Holds one player's card for a finished night.

    For a night keyed in from cards, it is a fact and not a cache.
    """

    entrant = models.OneToOneField(Entrant, models.CASCADE, primary_key=True)
    extras = models.JSONField(default=dict)  # As on a `RoundCard`.


class NamedHolder(models.Model):
    """Holds the host's word on who got the first or the last of a roll. The latest one counts.

    The last bunco's holder is also kept on her round, for as long as the host's word stands. A
    night that has only cards keeps her as its `prop_holder` alone.
    """

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    # A roll in a later round takes a last from her. It is None for a night that has only cards.
    round = models.ForeignKey(Round, models.CASCADE, null=True, related_name="named_holders")
    of = models.CharField(max_length=NAME_LENGTH)
    is_last = models.BooleanField()
    # The round's latest entry when she was named. Only a roll that came after it takes a last.
    after_entry = models.PositiveBigIntegerField(default=0)
    # When she was named. A roll that was made by then, and waited for a signal, takes nothing.
    named_at = models.DateTimeField(null=True)


class Ending(models.Model):
    """Holds what ending a night changed, so that the host can undo it."""

    night = models.OneToOneField(Night, models.CASCADE, primary_key=True, related_name="+")
    # For a night of rounds: the one that was in play, and the clock.
    round = models.ForeignKey(Round, models.CASCADE, null=True, related_name="+")
    bell_at = models.DateTimeField(null=True)
    next_round_at = models.DateTimeField(null=True)
    break_until = models.DateTimeField(null=True)
    # For a night keyed in from cards: the ids of the tickets that were checked in for a card, and
    # of the bookings that were made for one.
    booking_was_closed = models.BooleanField(default=False)
    checked_in = models.JSONField(default=list)
    booked = models.JSONField(default=list)
