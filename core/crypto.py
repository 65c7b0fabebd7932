"""Protect stored secrets.

They are encrypted under the secret key if the site must read them again, or else hashed.
"""

from base64 import urlsafe_b64encode
from hashlib import sha256

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.conf import settings
from django.utils.crypto import salted_hmac


def encrypt(secret: str) -> str:
    return _cipher().encrypt(secret.encode()).decode()


def decrypt(sealed: str) -> str | None:
    """Return the secret, or None if it was encrypted under another secret key."""
    try:
        return _cipher().decrypt(sealed).decode()
    except InvalidToken:
        return None


def _cipher() -> MultiFernet:
    """Return a cipher that also knows the former keys, so a restored site can read its secrets."""
    secrets = [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]
    keys = (salted_hmac("headtable.sealing", "key", each, algorithm="sha256") for each in secrets)
    return MultiFernet(Fernet(urlsafe_b64encode(each.digest())) for each in keys)


def digest(secret: str) -> str:
    """Return the hash of a secret that only needs to be recognized later."""
    return sha256(secret.encode()).hexdigest()
