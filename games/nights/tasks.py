"""Defines the background jobs that run a night's clock, and follow the door."""

from contextlib import suppress
from uuid import UUID

from django.utils.translation import gettext_lazy as _

from bookings.reservations.models import Ticket
from bookings.reservations.renaming import PLAYER_RENAMED
from bookings.reservations.walk_ins import WALK_IN_REMOVED
from core.accounts.models import User
from core.outbox.jobs import job
from core.refusal import Refused
from games.nights.hosting.attendance import leave
from games.nights.hosting.clock import tick
from games.nights.hosting.naming import follow_new_name
from games.nights.models import Entrant, Night
from games.nights.play.bells import CLOCK


@job(CLOCK, _("Running a night’s timer"), urgent=True)
def clock(night_id: str) -> None:
    """Do whatever the night's clock has due: ring the bell, end a break or move on."""
    if night := Night.objects.filter(pk=UUID(night_id)).first():
        tick(night)


@job(
    "nights.unseat_walk_in",
    _("Taking a removed walk-in out of the game"),
    on=WALK_IN_REMOVED,
    urgent=True,
)
def unseat_walk_in(event_id: str, player_id: str, by_id: str) -> None:
    """Take her out of the game, unless she is on the list again or it cannot do without her."""
    event, player = UUID(event_id), UUID(player_id)
    entrant = Entrant.objects.filter(night=event, player=player).first()
    if entrant and not Ticket.objects.live().filter(booking__event=event, player=player).exists():
        with suppress(Refused):
            leave(entrant, by=User.objects.filter(pk=by_id).first() if by_id else None)


@job("nights.follow_new_name", _("Showing a player’s new name"), on=PLAYER_RENAMED, urgent=True)
def show_new_name(event_id: str, player_id: str) -> None:
    """Put a name that was given after the start on her seats, the pads and the big screen."""
    if entrant := Entrant.objects.filter(night=UUID(event_id), player=UUID(player_id)).first():
        follow_new_name(entrant.night, entrant.player)
