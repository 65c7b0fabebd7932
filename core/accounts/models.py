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

TOKEN_NAME_LENGTH = 60
NO_SUCH_DOMAIN = "no-mail.invalid"


class UserManager(BaseUserManager["User"]):
    def for_email(self, email: str) -> "User":
        """The account with this address, made if need be. This does not prove the address."""
        return self.get_or_create(email=email.lower(), defaults={"password": make_password(None)})[
            0
        ]

    def stand_in(self, name: str) -> "User":
        """An account for someone who is signed in by a link or a pass, and never by mail."""
        address = f"{slugify(name)[:40] or 'host'}.{token_hex(4)}@{NO_SUCH_DOMAIN}"
        return self.for_email(address)


class User(AbstractBaseUser):
    id = models.UUIDField(primary_key=True, default=uuid4)
    email = models.EmailField(unique=True)
    is_active = models.BooleanField(default=True)
    is_site_owner = models.BooleanField(default=False)
    may_open_venues = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[UserManager] = UserManager()
    only_venue: UUID | None = None  # For this request, if its token is limited to one.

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
        """She has been given the right, or the operator has given it to everyone."""
        return self.may_open_venues or (settings.ANYONE_MAY_OPEN_VENUES and not self.is_stand_in)

    @property
    def is_stand_in(self) -> bool:
        return self.email.endswith(f"@{NO_SUCH_DOMAIN}")

    @property
    def label(self) -> str:
        """How records name her."""
        return (
            self.email.partition(".")[0].replace("-", " ").title()
            if self.is_stand_in
            else self.email
        )


class Pass(models.Model):
    """Signs one phone in, once. Only its key's hash is kept."""

    digest = models.CharField(max_length=64, primary_key=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="passes")
    leads_to = models.CharField(max_length=200)
    expires_at = models.DateTimeField()


class Token(models.Model):
    """An API token. Only its hash is kept."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    name = models.CharField(max_length=TOKEN_NAME_LENGTH, blank=True)
    read_only = models.BooleanField(default=False)
    venue_id = models.UUIDField(null=True)  # Its only one. Venues are a higher package.
    created_at = models.DateTimeField(default=timezone.now)


class SecondFactor(models.Model):
    """Her authenticator app, and the codes that get her in without it."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    sealed_secret = models.TextField()
    last_step = models.BigIntegerField()  # The half-minute of her latest code. None works twice.
    spare_digests = models.JSONField()


def user_of(request: HttpRequest) -> User:
    """The account behind a request that has already been required to have one."""
    assert isinstance(request.user, User)
    return request.user
