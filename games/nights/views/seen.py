"""Lets a button say what its page showed, so that a page that has gone stale changes nothing."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.crypto import digest
from core.refusal import Refused
from games.nights.models import Night
from games.nights.storage.seats import load_seatings

SEEN = "seen"


def mark_of(*shown: object) -> str:
    """Return a short text that changes whenever one of these values does."""
    return digest(repr(shown))[:16]


def is_stale(request: HttpRequest, now: str) -> bool:
    """Return whether the page showed something other than `now`. One that does not say, did not."""
    return request.POST.get(SEEN, now) != now


def seats_mark(night: Night) -> str:
    """Return the mark of the round in play and of who sits where in it."""
    return mark_of(night.round.pk, load_seatings([night.round])[0].tables)


def check_seats_seen(request: HttpRequest, night: Night) -> None:
    """Refuse if anyone has moved since the page was drawn. The night must be locked."""
    if is_stale(request, seats_mark(night)):
        reason = _("The seats changed while this page was open. Check them, and try again.")
        raise Refused("stale", reason)


def break_mark(night: Night) -> str:
    """Return the mark of the break that the night is on, or of its having none."""
    return mark_of(night.break_until)
