"""What a request tells the audit log, which is written once it has gone through."""

from django.db.models import Model
from django.http import HttpRequest

ABOUT, WORDS = "headtable.about", "headtable.words"  # In `request.META`.


def set_audit_subject(request: HttpRequest, thing: Model) -> None:
    """The door names what it found. A route that makes an event or a booking names that."""
    request.META[ABOUT] = thing


def set_audit_text(request: HttpRequest, words: str) -> None:
    """In place of the route's usual words. With none, it is left out of the log."""
    request.META[WORDS] = words
