"""Secrets that the site must read again are stored encrypted, under the secret key."""

from base64 import urlsafe_b64encode

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac


def seal(secret: str) -> str:
    return _cipher().encrypt(secret.encode()).decode()


def unseal(sealed: str) -> str | None:
    """None if it was sealed under another secret key."""
    try:
        return _cipher().decrypt(sealed).decode()
    except InvalidToken:
        return None


def _cipher() -> Fernet:
    key = salted_hmac("headtable.sealing", "key", algorithm="sha256").digest()
    return Fernet(urlsafe_b64encode(key))
