"""Store a club's members, its nights and what people bring to them."""

from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from bookings.events.models import Event
from core.accounts.models import User
from core.crypto import digest
from core.players.models import Player
from core.ui.links import KEY_LENGTH, new_key
from core.venues.models import ADDRESS_LENGTH, Venue

MAX_MEMBERS = 200
DISH_LENGTH = 60
MAX_DISHES = 60


class Kind(models.TextChoices):
    REGULAR = "regular", _("Regular: has a seat at every night")
    SUBSTITUTE = "substitute", _("Substitute: is asked when a seat is free")
    FORMER = "former", _("No longer a member")


class MemberQuerySet(models.QuerySet["Member"]):
    def current(self) -> "MemberQuerySet":
        """Return the regulars and substitutes, without former members."""
        return self.exclude(kind=Kind.FORMER).select_related("player", "venue")


class Member(models.Model):
    """A member is a player who belongs to a club.

    Her name and email are her player's. No two of a club's members have the same name.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    venue = models.ForeignKey(Venue, models.CASCADE, related_name="members")
    player = models.OneToOneField(Player, models.RESTRICT, related_name="member")
    kind = models.CharField(max_length=10, choices=Kind)
    position = models.PositiveIntegerField()  # Her turn to host, or to be offered a seat.
    address = models.CharField(max_length=ADDRESS_LENGTH, blank=True)
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    # Calendars get shared, so her feed's address must not lead to her page.
    feed_key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    stand_in = models.OneToOneField(User, models.SET_NULL, null=True, related_name="member")

    objects = MemberQuerySet.as_manager()

    class Meta:
        ordering = ["kind", "position"]

    def get_absolute_url(self) -> str:
        return reverse("member_page", args=[self.key])

    @property
    def name(self) -> str:
        return self.player.name

    @property
    def link_mark(self) -> str:
        """Return what stands for her present link, on the button that replaces it."""
        return digest(self.key)[:12]

    @property
    def is_regular(self) -> bool:
        return self.kind == Kind.REGULAR


class ClubNight(models.Model):
    """A club night holds what a club adds to an event: its hostess, who was asked, and the box."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="club_night")
    hostess = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="hosted")
    taking_replies = models.BooleanField(default=False)
    # Those who have been put down for it, or have answered. One of them with no ticket said no.
    asked = models.ManyToManyField(Member, related_name="asked_to")
    packed = models.JSONField(default=list)  # The names of what is in the box.


class Dish(models.Model):
    """A dish is anything to bring to a night.

    One with no player is wanted, and anyone may take it.
    """

    id = models.UUIDField(primary_key=True)  # From the form, so that a double tap adds one.
    event = models.ForeignKey(Event, models.CASCADE, related_name="dishes")
    what = models.CharField(max_length=DISH_LENGTH)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="dishes")
    wanted = models.BooleanField(default=False)  # The hostess asked for it.
    position = models.PositiveIntegerField()

    class Meta:
        ordering = ["position"]
