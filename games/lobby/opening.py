"""Opens an event's lobby, and lets higher packages say who may come in by it."""

from collections.abc import Callable

from django.db import transaction

from bookings.events.locks import lock_event
from bookings.events.models import Event
from core.accounts.models import User
from core.audit.recording import record
from games.lobby import log_actions
from games.lobby.models import Lobby

ArrivalCheck = Callable[[Event], None]
_arrival_checks: list[ArrivalCheck] = []


def register_arrival_check(check: ArrivalCheck) -> None:
    """Register a check that may raise `Refused` before anyone is let in through a lobby.

    It is for higher packages, and is called with the event locked.
    """
    _arrival_checks.append(check)


def check_arrival(event: Event) -> None:
    """Raise `Refused` unless one more person may come in. Call it with the event locked."""
    for check in _arrival_checks:
        check(event)


@transaction.atomic
def open_lobby(event: Event, *, admits_at_once: bool = False, by: User | None = None) -> Lobby:
    """Return the event's open lobby, opening one if need be."""
    event = lock_event(event.pk)
    lobby, is_new = Lobby.objects.get_or_create(
        event=event, defaults={"admits_at_once": admits_at_once}
    )
    if is_new:
        record(by, log_actions.OPENED, event)
    return lobby
