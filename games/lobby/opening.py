"""Opens and closes an event's lobby, and lets higher packages say who may come in by it."""

from collections.abc import Callable

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.reservations.booking_checks import check_not_cancelled
from core.accounts.models import User
from core.audit.recording import record
from core.refusal import Refused
from core.ui.links import new_key
from games.lobby import log_actions
from games.lobby.lookups import expired, live_lobbies
from games.lobby.models import LIFETIME, Arrival, Lobby
from games.nights.live.broadcast import save_and_broadcast
from games.nights.models import Night, new_code
from games.nights.storage.locks import lock_night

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
    """Return the event's open lobby. One that was closed or has run out opens with a new code.

    With `admits_at_once`, nobody waits for approval until the game starts. A lobby keeps that.
    """
    event = lock_event(event.pk)
    if lobby := live_lobbies().filter(event=event).first():
        return lobby
    lobby = Lobby.objects.filter(event=event).first() or Lobby(event=event)
    lobby.admits_at_once |= admits_at_once
    check_night_is_on(event)
    # Friends play whenever they have all come, whatever time their game was made.
    if not lobby.admits_at_once and event.starts_at + LIFETIME <= timezone.now():
        raise Refused("night_is_past", _("This night is past, so nobody can join it."))
    lobby.is_open, lobby.opened_at = True, timezone.now()
    _save_with_a_new_code(lobby)
    record(by, log_actions.OPENED, event)
    return lobby


@transaction.atomic
def close_lobby(event: Event, *, by: User | None = None) -> None:
    """Stop the code working. Those who are waiting can still be let in."""
    event = lock_event(event.pk)
    if Lobby.objects.filter(event=event, is_open=True).update(is_open=False):
        record(by, log_actions.CLOSED, event)
        tell_screens(event)


@transaction.atomic
def replace_code(event: Event, old_code: str | None = None, *, by: User | None = None) -> Lobby:
    """Give the lobby a new code and QR code, unless `old_code` has been replaced already.

    Those who have joined, or are waiting, keep their places and their links.
    """
    event = lock_event(event.pk)
    if not (lobby := live_lobbies().filter(event=event).first()):
        raise Refused("lobby_closed", _("Joining by code is off, so there is no code to replace."))
    if old_code in (None, lobby.code):
        _save_with_a_new_code(lobby)
        record(by, log_actions.CODE_REPLACED, event)
    return lobby


def _save_with_a_new_code(lobby: Lobby) -> None:
    lobby.key, lobby.code = new_key(), new_code()
    lobby.save()
    tell_screens(lobby.event)


def check_night_is_on(event: Event) -> None:
    """Raise `Refused` if the night is canceled or has ended."""
    check_not_cancelled(event)
    if Night.objects.filter(event=event, status=Night.Status.FINISHED).exists():
        raise Refused("night_finished", _("This night has ended."))


def tell_screens(event: Event) -> None:
    """Have the console and the big screen look again. Call it with the event locked."""
    if Night.objects.filter(event=event).exists():
        save_and_broadcast(lock_night(event.pk))


def forget_old_arrivals() -> None:
    """Delete the names that were typed into lobbies that have run out."""
    Arrival.objects.filter(lobby__in=expired()).delete()
