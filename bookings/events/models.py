"""Store events, their series and their invitations."""

from datetime import datetime, timedelta
from typing import Any
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from bookings.events.offers import offers_of
from bookings.events.questions import Question, questions_from
from core.players.models import NAME_LENGTH
from core.ui.decor import Decor
from core.ui.links import CODE_LENGTH, KEY_LENGTH, map_url, new_code, new_key
from core.ui.money import format_money
from core.venues.models import ADDRESS_LENGTH, Venue

TITLE_LENGTH = 120
THEME_LENGTH = 80
DESCRIPTION_LENGTH = 5000
NOTE_LENGTH = 500
URL_LENGTH = 500
QUESTION_LENGTH = 120
MAX_QUESTIONS = 5
PICTURE_PIXELS = 1400
MAX_SEATS = 2500
MAX_PARTY = 20
MOST_MINUTES = 12 * 60  # For how early the doors open, and for how long a night lasts.
MAX_PRICE = 100_000_000  # In minor units.
USUAL_LENGTH = timedelta(hours=3)  # For calendars, and for when an event stops being "coming".


class Status(models.TextChoices):
    DRAFT = "draft", _("Draft")
    PUBLISHED = "published", _("Published")


class Visibility(models.TextChoices):
    PUBLIC = "public", _("Public: listed for everyone")
    UNLISTED = "unlisted", _("Unlisted: anyone with the link")
    INVITATION = "invitation", _("By invitation: only people whom you invite")


class Admission(models.TextChoices):
    FREE = "free", _("Free")
    DOOR = "door", _("Paid at the door")
    LINK = "link", _("Paid by our own link")
    CARD = "card", _("Paid by card when booking")


class Series(models.Model):
    """A series says only when an event repeats.

    Each date is a whole event, and a new date is a copy of an earlier one.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    venue = models.ForeignKey(Venue, models.CASCADE, related_name="series")
    rule = models.CharField(max_length=200)  # An RRULE with no COUNT or UNTIL.
    first_day = models.DateField()
    last_day = models.DateField(null=True)
    time = models.TimeField()  # On the venue's wall clock.


class Ending(models.Model):
    """An ending is one canceling of a date and all later ones. It is kept so that it can be undone.

    Its `events` are the dates that it canceled, and that have not been put back since.
    """

    series = models.ForeignKey(Series, models.CASCADE, related_name="endings")
    last_day_before = models.DateField(null=True)
    last_day_after = models.DateField()


class EventQuerySet(models.QuerySet["Event"]):
    def listed(self) -> "EventQuerySet":
        """Return the events that strangers may find, cancelled or not."""
        return self.filter(
            status=Status.PUBLISHED, visibility=Visibility.PUBLIC, venue__is_private=False
        )

    def not_cancelled(self) -> "EventQuerySet":
        """Return the events that are not cancelled."""
        return self.filter(is_cancelled=False)

    def published(self) -> "EventQuerySet":
        """Return the events that are neither drafts nor cancelled."""
        return self.not_cancelled().filter(status=Status.PUBLISHED)

    def coming(self) -> "EventQuerySet":
        """Return the events that have yet to end, soonest first."""
        return self.filter(starts_at__gt=timezone.now() - USUAL_LENGTH).order_by("starts_at", "pk")

    def unplayed(self) -> "EventQuerySet":
        """Return the events whose game has not been finished, whatever the clock says."""
        return self.exclude(night__status="finished")

    def past(self) -> "EventQuerySet":
        """Return the events that have ended, latest first."""
        return self.filter(starts_at__lte=timezone.now() - USUAL_LENGTH).order_by("-starts_at")


class Event(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    venue = models.ForeignKey(Venue, models.CASCADE, related_name="events")
    title = models.CharField(max_length=TITLE_LENGTH)
    description = models.TextField(blank=True)  # Markdown.
    theme = models.CharField(max_length=THEME_LENGTH, blank=True)
    decor = models.CharField(max_length=20, choices=Decor, blank=True)  # Its drawing and colors.
    picture = models.CharField(max_length=40, blank=True)  # The name of a stored picture.
    address = models.CharField(max_length=ADDRESS_LENGTH, blank=True)  # If not the venue's.
    starts_at = models.DateTimeField()
    moved_from = models.DateTimeField(null=True)  # Its former start, if its last move changed that.
    doors_minutes = models.PositiveIntegerField(null=True)  # How long before the start they open.
    length_minutes = models.PositiveIntegerField(null=True)
    short_code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    seats = models.PositiveIntegerField()
    # What staff chose, before any seat was added for a walk-in. New dates of its series get these.
    planned_seats = models.PositiveIntegerField(null=True)
    min_age = models.PositiveIntegerField(null=True)

    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    # Apart from the status, so that a cancelled draft stays unseen and can be put back as it was.
    is_cancelled = models.BooleanField(default=False)
    cancel_note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PUBLIC)

    booking_opens_at = models.DateTimeField(null=True)
    booking_closes_at = models.DateTimeField(null=True)
    booking_closed = models.BooleanField(default=False)  # Its night has started.
    booking_url = models.URLField(max_length=URL_LENGTH, blank=True)  # If it is booked elsewhere.
    largest_party = models.PositiveIntegerField(default=MAX_PARTY)
    questions = models.JSONField(default=list)
    question_options = models.JSONField(default=dict)  # By the question's text.

    entry = models.CharField(max_length=10, choices=Admission, default=Admission.FREE)
    price = models.PositiveIntegerField(default=0)  # For one seat, in minor units.
    pay_url = models.URLField(max_length=URL_LENGTH, blank=True)
    # Of its price, takings, stake and prizes. The venue's own currency can change later.
    currency = models.CharField(max_length=3)
    # With a price list, each ticket has a price of its own, and `price` is the list's first.
    has_price_list = models.BooleanField(default=False)
    takes_gifts = models.BooleanField(default=False)
    chances_by_card = models.BooleanField(default=False)  # Or raffles are paid for at the door.
    has_cause = models.BooleanField(default=False)  # Or sponsors. No other night looks for any.
    shows_who_is_going = models.BooleanField(default=False)  # Someone has agreed to be shown.
    has_draws = models.BooleanField(default=False)  # It has had a door prize or a raffle.

    series = models.ForeignKey(Series, models.CASCADE, null=True, related_name="events")
    series_day = models.DateField(null=True)  # The date that it stands for, wherever it has moved.
    ending = models.ForeignKey(Ending, models.SET_NULL, null=True, related_name="events")
    edited_alone = models.BooleanField(default=False)

    revision = models.PositiveIntegerField(default=0)  # Lets calendars update their entry.
    updated_at = models.DateTimeField(auto_now=True)

    objects = EventQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["venue", "starts_at"])]
        constraints = [
            models.CheckConstraint(condition=models.Q(seats__gt=0), name="has_seats"),
            models.UniqueConstraint(fields=["series", "series_day"], name="one_event_per_date"),
        ]

    def save(self, *args: Any, **options: Any) -> None:
        """Save the event, in its venue's currency unless it has one."""
        self.currency = self.currency or self.venue.currency
        super().save(*args, **options)

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.pk])

    @property
    def short_path(self) -> str:
        """Return an address that can be read off a poster. It only leads to its page."""
        return reverse("short_event", args=[self.short_code])

    @property
    def locale(self) -> str:
        return self.venue.locale

    @property
    def is_draft(self) -> bool:
        return self.status == Status.DRAFT

    @property
    def is_published(self) -> bool:
        return not self.is_draft and not self.is_cancelled

    @property
    def needs_invitation(self) -> bool:
        return self.visibility == Visibility.INVITATION or self.venue.is_private

    @property
    def is_listed(self) -> bool:
        return not (self.is_draft or self.needs_invitation or self.visibility != Visibility.PUBLIC)

    @property
    def is_paid_first(self) -> bool:
        """Return whether the public must pay by card to book it."""
        return self.entry == Admission.CARD and self.can_take_cards

    @property
    def is_benefit(self) -> bool:
        return self.has_price_list or self.has_cause or self.has_draws

    @property
    def may_have_draws(self) -> bool:
        """Return whether pages should look for draws. A copied price list brings its raffles."""
        return self.has_draws or self.has_price_list

    @property
    def has_prices(self) -> bool:
        """Return whether a party can have anything to pay."""
        return bool(self.price) or self.has_price_list

    @property
    def can_take_cards(self) -> bool:
        """Return whether Stripe is connected, and charges in this event's currency."""
        return self.venue.takes_card_payments and not self.has_former_currency

    @property
    def has_former_currency(self) -> bool:
        return self.currency not in ("", self.venue.currency)

    @property
    def street(self) -> str:
        return self.address or self.venue.address

    @property
    def place(self) -> str:
        return ", ".join(filter(None, [self.venue.name, self.street]))

    @property
    def local_start(self) -> datetime:
        return self.venue.wall(self.starts_at)

    @property
    def ends_at(self) -> datetime:
        return self.starts_at + USUAL_LENGTH

    @property
    def doors_open_at(self) -> datetime | None:
        return (
            self.starts_at - timedelta(minutes=self.doors_minutes) if self.doors_minutes else None
        )

    @property
    def stated_end(self) -> datetime | None:
        """Return when it is said to end. That only informs, and does not close its bookings."""
        return (
            self.starts_at + timedelta(minutes=self.length_minutes) if self.length_minutes else None
        )

    @property
    def map_url(self) -> str:
        return map_url(self.address or self.place) if self.street else ""

    @property
    def is_ahead(self) -> bool:
        """Return whether its seats can still change hands.

        That is so until it is cancelled, begins play or has passed.
        """
        return not (self.is_cancelled or self.booking_closed) and timezone.now() < self.ends_at

    @property
    def is_played(self) -> bool:
        """Return whether its game has been played to the end."""
        night = getattr(self, "night", None) if self.booking_closed else None
        return bool(night and night.is_finished)

    @property
    def opens_later(self) -> bool:
        return self.booking_opens_at is not None and timezone.now() < self.booking_opens_at

    @property
    def in_booking_window(self) -> bool:
        closed = self.booking_closes_at is not None and self.booking_closes_at <= timezone.now()
        return self.is_ahead and not (self.is_draft or self.opens_later or closed)

    @property
    def takes_bookings(self) -> bool:
        """Return whether the public can book it on this site now."""
        return self.in_booking_window and not self.booking_url

    @property
    def offers_booking(self) -> bool:
        """Return whether its page shows a way to book. A draft's does, as a preview for staff."""
        return self.in_booking_window or (self.is_draft and self.is_ahead)

    @property
    def welcomes_gifts(self) -> bool:
        """Return whether someone who cannot come can give to it now."""
        return self.takes_gifts and self.is_ahead and not self.is_draft

    @property
    def asked(self) -> list[Question]:
        """Return its questions, each with its options."""
        return questions_from(self.questions, self.question_options)

    @property
    def lowest_price_in_words(self) -> str:
        """Return the least that a ticket on its price list can still be had for."""
        offers = offers_of(self)
        prices = [each.price for each in offers if not each.is_sold_out]
        lowest = min(prices or [each.price for each in offers], default=self.price)
        return gettext("From %(price)s") % {"price": format_money(lowest, self)}

    @property
    def price_in_words(self) -> str:
        """Return what a seat costs, or "" if it is booked on another site and has no price here."""
        if self.price and self.has_price_list:
            lowest = self.lowest_price_in_words
            at_the_door = gettext("%(price)s, paid at the door") % {"price": lowest}
            return at_the_door if self.entry == Admission.DOOR else lowest
        if not self.price:
            return "" if self.booking_url else gettext("Free")
        values = {"price": format_money(self.price, self)}
        if self.entry == Admission.DOOR:
            return gettext("%(price)s a seat, paid at the door") % values
        return gettext("%(price)s a seat") % values

    @property
    def staff_url(self) -> str:
        """Return the page that staff start from: a club night's replies, or else the door."""
        takes_replies = self.venue.is_private and self.is_published
        return reverse("club_night" if takes_replies else "manage_event", args=[self.pk])


class Invitation(models.Model):
    """An invitation lets one person see an event that is by invitation, and book one party."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="invitations")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    email = models.EmailField(blank=True)
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)

    def get_absolute_url(self) -> str:
        return f"{reverse('event', args=[self.event_id])}?invitation={self.key}"
