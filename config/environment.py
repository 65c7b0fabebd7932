"""Read what the settings need from the machine: variables, the data folder and the secret key."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from email.utils import parseaddr
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import global_settings
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from operations.backup import FORMER_KEYS

CHECKOUT = Path(__file__).resolve().parent.parent
SHORTEST_PUBLIC_KEY = 20


def data_folder(*, create: bool = False) -> Path:
    """Return `HEADTABLE_DATA`, else `data/` in a checkout, else the user's own data folder."""
    if named := os.environ.get("HEADTABLE_DATA"):
        folder = Path(named).expanduser().resolve()
    elif (CHECKOUT / "manage.py").exists():
        folder = CHECKOUT / "data"
    else:
        folder = user_data_path("headtable", appauthor=False)
    if create:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise ImproperlyConfigured(
                f"The data folder {folder} cannot be made ({error.strerror}). "
                "Set HEADTABLE_DATA to another."
            ) from error
    return folder


def secret_key() -> str:
    if key := os.environ.get("SECRET_KEY"):
        if len(key) < SHORTEST_PUBLIC_KEY and site_url().startswith("https:"):
            raise ImproperlyConfigured(
                f"SECRET_KEY must have {SHORTEST_PUBLIC_KEY} or more random characters."
            )
        return key
    path = data_folder(create=True) / "secret_key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        # A link never replaces a file, so processes that start together agree on the first key.
        with suppress(FileExistsError):
            os.link(draft.name, path)
        Path(draft.name).unlink()
    return path.read_text().strip()


def former_keys() -> list[str]:
    """Return the secret keys of the site that this one was restored from."""
    path = data_folder() / FORMER_KEYS
    return path.read_text().splitlines() if path.exists() else []


def switch(name: str, *, default: bool) -> bool:
    value = os.environ.get(name, "").strip().lower()
    if value not in ("", "on", "off"):
        raise ImproperlyConfigured(f"{name} must be on or off.")
    return value == "on" if value else default


def count(name: str, *, default: int, most: int) -> int:
    value = os.environ.get(name, "").strip()
    if value and not (value.isdecimal() and len(value) < 9 and int(value) <= most):
        raise ImproperlyConfigured(f"{name} must be a number from 0 to {most}.")
    return int(value) if value else default


def language() -> str:
    value = os.environ.get("HEADTABLE_LANGUAGE", "").strip().lower() or "en"
    if value not in dict(global_settings.LANGUAGES):
        raise ImproperlyConfigured("HEADTABLE_LANGUAGE must be a code such as de, fr or pt-br.")
    return value


def address(name: str) -> str:
    value = os.environ.get(name, "").strip()
    if value and ("@" not in parseaddr(value)[1] or not value.isprintable()):
        raise ImproperlyConfigured(f"{name} must be an email address.")
    return value


def site_url() -> str:
    value = url("SITE_URL", "http", "https").rstrip("/")
    if value and value != "://".join(urlsplit(value)[:2]):
        raise ImproperlyConfigured("SITE_URL must have no path, as in https://bunco.example.com.")
    return value


def url(name: str, *schemes: str) -> str:
    """Return a variable that must be empty or hold a URL.

    The error leaves out the value, because it may be secret.
    """
    value = os.environ.get(name, "").strip()
    try:
        parts = urlsplit(value)
        _port = parts.port
    except ValueError as error:
        reason = "has a bad host or port. In a password, write / as %2F and # as %23."
        raise ImproperlyConfigured(f"{name} {reason}") from error
    if value and parts.scheme not in schemes:
        choices = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must start with {choices}.")
    if "redis" in schemes and not re.fullmatch("/?[0-9]{0,4}", parts.path):
        raise ImproperlyConfigured(f"{name} must end with a number, as in redis://host:6379/0.")
    is_a_database = "postgres" in schemes  # Which can do without a host, but not without a name.
    if value and not (parts.path.strip("/") if is_a_database else parts.hostname):
        raise ImproperlyConfigured(f"{name} must name a {'database' if is_a_database else 'host'}.")
    return value
