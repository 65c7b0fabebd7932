"""These models store accounts, and the passes, tokens and second factors that sign them in."""

from secrets import token_hex
from typing import ClassVar
from uuid import UUID, uuid4

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import make_password
from django.db import models
from django.db.models.functions import Lower
from django.http import HttpRequest
from django.utils import timezone
from django.utils.text import slugify

NAME_LENGTH = 80
TOKEN_NAME_LENGTH = 60
NO_SUCH_DOMAIN = "no-mail.invalid"


class UserManager(BaseUserManager["User"]):
    def for_email(self, email: str) -> "User":
        """Return the account with this address, creating it if needed.

        This does not prove that the address is hers.
        """
        return self.get_or_create(email=email.lower(), defaults={"password": make_password(None)})[
            0
        ]

    def stand_in(self, name: str) -> "User":
        """Create an account for someone who signs in by a link or a pass, and never by mail."""
        address = f"{slugify(name)[:40] or 'host'}.{token_hex(4)}@{NO_SUCH_DOMAIN}"
        return self.for_email(address)


class User(AbstractBaseUser):
    id = models.UUIDField(primary_key=True, default=uuid4)
    email = models.EmailField(unique=True)
    # Only a volunteer's stand-in has a name here.
    name = models.CharField(max_length=NAME_LENGTH, blank=True, default="")
    is_active = models.BooleanField(default=True)
    is_site_owner = models.BooleanField(default=False)
    may_open_venues = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[UserManager] = UserManager()
    only_venue: UUID | None = None  # Set for a request whose token is limited to one venue.
    token_name: str | None = None  # Set for a request through the API, for the log.
    is_quick_host = False  # Set while this account stands in for a quick game's link or token.

    USERNAME_FIELD = EMAIL_FIELD = "email"

    class Meta:
        constraints = [
            models.UniqueConstraint(Lower("email"), name="one_account_per_address"),
            models.UniqueConstraint(
                fields=["is_site_owner"],
                condition=models.Q(is_site_owner=True),
                name="one_site_owner",
            ),
        ]

    @property
    def can_open_venues(self) -> bool:
        """Return whether she has the right to open venues, or the operator gave it to everyone."""
        return self.may_open_venues or (settings.ANYONE_MAY_OPEN_VENUES and not self.is_stand_in)

    @property
    def is_stand_in(self) -> bool:
        """Return whether the account has a made-up address, because it never signs in by mail."""
        return self.email.endswith(f"@{NO_SUCH_DOMAIN}")

    @property
    def label(self) -> str:
        """Return the name that logs and records show for her."""
        return self.name or (
            self.email.partition(".")[0].replace("-", " ").title()
            if self.is_stand_in
            else self.email
        )


class Pass(models.Model):
    """A pass signs one phone in, once. Only the hash of its key is stored."""

    digest = models.CharField(max_length=64, primary_key=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="passes")
    leads_to = models.CharField(max_length=200)
    expires_at = models.DateTimeField()
    is_for_a_phone = models.BooleanField(default=True)  # Or `headtable sign_in` printed it.


class Token(models.Model):
    """A token lets a program use the API as its user. Only its hash is stored."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    name = models.CharField(max_length=TOKEN_NAME_LENGTH, blank=True)
    read_only = models.BooleanField(default=False)
    venue_id = models.UUIDField(null=True)  # Its only venue. Venues are a higher package.
    created_at = models.DateTimeField(default=timezone.now)


class SecondFactor(models.Model):
    """A second factor is a user's authenticator app, with the spare codes that replace it."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    sealed_secret = models.TextField()
    last_step = models.BigIntegerField()  # The half-minute of her latest code. None works twice.
    spare_digests = models.JSONField()


def user_of(request: HttpRequest) -> User:
    """Return the request's account. The view must already have required signing in."""
    assert isinstance(request.user, User)
    return request.user
