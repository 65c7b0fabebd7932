"""These models store venues, their staff and the addresses that have unsubscribed."""

from datetime import UTC, date, datetime
from uuid import uuid4
from zoneinfo import ZoneInfo

from django.core.validators import RegexValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.accounts.models import User
from core.ui.links import map_url
from core.ui.locales import LOCALE_LENGTH, USUAL_LOCALE

NAME_LENGTH = 80
SLUG_LENGTH = 50
ADDRESS_LENGTH = 200
LOGO_PIXELS = 400
ABOUT_LENGTH = 2000
MOST_ANNOUNCEMENTS, ANNOUNCEMENT_LENGTH = 10, 70
PHONE_LENGTH = 30
WEBSITE_LENGTH = 200
COVER_PIXELS = 1600
is_a_phone_number = RegexValidator(
    r"^\+?[0-9(][0-9 ().-]{4,}[0-9]\Z", _("Enter a phone number, such as 555-010-0100.")
)


class Accent(models.TextChoices):
    """A venue chooses one of these colors.

    Each has a light and a dark shade in `tokens.css`, chosen for contrast.
    """

    TOMATO = "tomato", _("Tomato")
    BERRY = "berry", _("Berry")
    PLUM = "plum", _("Plum")
    OCEAN = "ocean", _("Ocean")
    FOREST = "forest", _("Forest")
    WHISKEY = "whiskey", _("Whiskey")


class Role(models.TextChoices):
    """Staff have one of these roles, which are listed from the least power to the most."""

    HOST = "host", _("Host")
    MANAGER = "manager", _("Manager")
    OWNER = "owner", _("Owner")


class Venue(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    name = models.CharField(max_length=NAME_LENGTH)
    slug = models.SlugField(max_length=SLUG_LENGTH, unique=True)
    time_zone = models.CharField(max_length=64)
    currency = models.CharField(max_length=3)
    locale = models.CharField(max_length=LOCALE_LENGTH, default=USUAL_LOCALE)
    address = models.CharField(max_length=ADDRESS_LENGTH, blank=True)
    accent = models.CharField(max_length=20, choices=Accent, default=Accent.TOMATO)
    logo = models.CharField(max_length=40, blank=True)  # The name of a stored picture.
    cover = models.CharField(max_length=40, blank=True)  # So is this, for the top of its page.
    about = models.TextField(blank=True)  # Markdown.
    announcements = models.TextField(blank=True)  # For the big screen, one on each line.
    phone = models.CharField(max_length=PHONE_LENGTH, blank=True)
    website = models.URLField(max_length=WEBSITE_LENGTH, blank=True)
    is_private = models.BooleanField(default=False)  # A home club: nothing of it is public.
    is_sample = models.BooleanField(default=False)
    # A quick game's. It is private, has no owner and no page, and is deleted unless it is kept.
    is_quick = models.BooleanField(default=False)
    # The smallest card payment, in minor units. None unless a Stripe account is connected.
    least_charge = models.PositiveIntegerField(null=True)
    has_promo_codes = models.BooleanField(default=False)  # No other venue's pages look for any.
    created_at = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("home") if self.is_quick else reverse("venue", args=[self.slug])

    @property
    def venue(self) -> "Venue":
        """Return the venue itself, so that whatever staff can reach has a `venue`."""
        return self

    @property
    def map_url(self) -> str:
        return map_url(f"{self.name}, {self.address}")

    @property
    def phone_url(self) -> str:
        return "tel:" + "".join(char for char in self.phone if char in "+0123456789")

    @property
    def takes_card_payments(self) -> bool:
        return self.least_charge is not None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def local(self, instant: datetime) -> datetime:
        """Return the instant in the venue's time zone."""
        return instant.astimezone(self.zone)

    def wall(self, instant: datetime) -> datetime:
        """Return what the venue's clock shows, with no zone, so that templates show it as it is."""
        return self.local(instant).replace(tzinfo=None)

    def instant(self, wall: datetime) -> datetime:
        """Return the instant at which the venue's clock shows this time.

        As in RFC 5545, a time that the clocks skip comes that much later, and one that they repeat
        is its first.
        """
        return wall.replace(tzinfo=self.zone, fold=0).astimezone(UTC)

    def today(self) -> date:
        return self.local(timezone.now()).date()


class Membership(models.Model):
    venue = models.ForeignKey(Venue, models.CASCADE, related_name="staff")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["venue", "user"], name="one_role_per_venue")]


class Unsubscribed(models.Model):
    """This address wants no mail from the venue, except about her own bookings."""

    venue = models.ForeignKey(Venue, models.CASCADE, related_name="unsubscribed")
    email = models.EmailField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["venue", "email"], name="unsubscribed_once")]
