"""Make the first person who opens a one-time link the site's owner."""

from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.refusal import Refused


def claim_path() -> str | None:
    """Return the path of the owner's link, or None once the site has an owner.

    The link is made from the secret key.
    """
    return None if has_owner() else reverse("welcome", args=[_key()])


def has_owner() -> bool:
    return User.objects.filter(is_site_owner=True).exists()


def is_claim_key(key: str) -> bool:
    """Return whether this is the key in the owner's link."""
    return constant_time_compare(key, _key())


def claim(email: str) -> User:
    """Make the account with this address the site's owner, unless the site has one already."""
    used = Refused("has_owner", _("This link has been used. Sign in with your email instead."))
    try:
        with transaction.atomic():
            if has_owner():
                raise used
            user = User.objects.for_email(email)
            user.is_site_owner = user.may_open_venues = True
            user.save(update_fields=["is_site_owner", "may_open_venues"])
    except IntegrityError as error:
        raise used from error
    return user


def _key() -> str:
    return salted_hmac("headtable.owner", "claim", algorithm="sha256").hexdigest()[:32]
