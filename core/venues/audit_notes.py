"""Leave notes on a request for the audit log, which is written once the request succeeds."""

from django.db.models import Model
from django.http import HttpRequest

ABOUT, WORDS = "headtable.about", "headtable.words"  # In `request.META`.


def set_audit_subject(request: HttpRequest, thing: Model) -> None:
    """Note which object the request is about.

    The access check notes what it found. A route that makes an event or a booking notes that.
    """
    request.META[ABOUT] = thing


def set_audit_text(request: HttpRequest, words: str) -> None:
    """Set the words to log in place of the route's usual ones. With none, nothing is logged."""
    request.META[WORDS] = words
