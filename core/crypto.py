"""Storing secrets: encrypted under the secret key if the site must read them, or else hashed."""

from base64 import urlsafe_b64encode
from hashlib import sha256

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.conf import settings
from django.utils.crypto import salted_hmac


def encrypt(secret: str) -> str:
    return _cipher().encrypt(secret.encode()).decode()


def decrypt(sealed: str) -> str | None:
    """None if it was sealed under another secret key."""
    try:
        return _cipher().decrypt(sealed).decode()
    except InvalidToken:
        return None


def _cipher() -> MultiFernet:
    """A restored site can still read what was sealed under its former keys."""
    secrets = [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]
    keys = (salted_hmac("headtable.sealing", "key", each, algorithm="sha256") for each in secrets)
    return MultiFernet(Fernet(urlsafe_b64encode(each.digest())) for each in keys)


def digest(secret: str) -> str:
    """For a secret that need only be recognised."""
    return sha256(secret.encode()).hexdigest()
