"""Lets the host ring every ticket, pad and screen before round 1, to hear which can sound."""

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.models import Event
from core.accounts.models import User
from core.audit.recording import record
from core.refusal import Refused
from games.nights import log_actions
from games.nights.hosting.starting import prepare_night
from games.nights.live.broadcast import save_and_broadcast


@transaction.atomic
def ring_test_bell(event: Event, *, by: User | None = None) -> None:
    """Ring a bell that counts for nothing. Once play has begun it would be taken for a real one."""
    night = prepare_night(event)
    if not night.is_before_play:
        raise Refused("already_started", _("Play has begun, so the bell can no longer be tested."))
    night.bell_tests += 1
    record(by, log_actions.BELL_TESTED, event)
    save_and_broadcast(night)
