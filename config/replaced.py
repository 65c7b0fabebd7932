"""Keep the released functions whose successors take other arguments.

`core/former_names` points here.
"""

from collections.abc import Callable
from typing import Any, cast

from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from bookings.reservations.models import Booking
from bookings.reservations.payment_hooks import PaymentProvider, register_payment_provider
from core.accounts.models import User, user_of
from core.audit.models import LogEntry
from core.audit.recording import links_to
from core.venues.access import FOUND
from core.venues.models import Role
from games.nights.models import Night
from league.leagues.models import League

View = Callable[[HttpRequest], HttpResponse]


def takes_cards(till: object) -> None:
    """Register a payment provider that has the methods of release 0.1.0."""
    register_payment_provider(cast(PaymentProvider, _FormerProvider(till)))


class _FormerProvider:
    def __init__(self, till: Any) -> None:
        self._till = till

    def __getattr__(self, name: str) -> Any:
        return getattr(self._till, name)

    def sync_with_seats(self, booking: Booking) -> None:
        self._till.square(booking)


def keep_audit_log(respond: View) -> View:
    """Add nothing as a middleware, since actions now record themselves."""
    return respond


def log_about(request: HttpRequest, thing: Model) -> None:
    """Note which object a later `log_as` is about. The access check notes what it found."""
    request.META[FOUND] = thing


def log_as(request: HttpRequest, words: str) -> None:
    """Write a finished sentence into the venue's log."""
    if not words or not (found := request.META.get(FOUND)):
        return
    things = (getattr(found, each, found) for each in ("venue", "event", "booking"))
    links = links_to(*(e for e in things if e._meta.model_name in ("venue", "event", "booking")))
    by = user_of(request)
    LogEntry.objects.create(old_text=words, by=by, token=by.token_name, **links)


def role_in_words(email: str, role: Role | None) -> str:
    """Describe a change of role, as the log once stored it."""
    if role is None:
        return _("Took %(email)s off the staff") % {"email": email}
    return _("Gave %(email)s the role: %(role)s") % {"email": email, "role": role.label}


def record_for_night(night: Night, by: User | None, text: str) -> None:
    """Write a finished sentence into a night's log."""
    night.changes.create(by=by, old_text=text)


def record_for_league(league: League, by: User | None, text: str) -> None:
    """Write a finished sentence into a league's log."""
    league.changes.create(by=by, old_text=text)
