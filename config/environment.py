"""What the settings read from the machine: variables, the data folder and the secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

CHECKOUT = Path(__file__).resolve().parent.parent


def data_folder(*, create: bool = False) -> Path:
    """`HEADTABLE_DATA`, else `data/` in a checkout, else the user's own data folder."""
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


def url(name: str, *schemes: str) -> str:
    """A variable that is empty or holds a URL. The error leaves out the value: it may be secret."""
    value = os.environ.get(name, "").strip()
    if value and urlsplit(value).scheme not in schemes:
        choices = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must start with {choices}.")
    return value
