"""Gives a nickname to a player whom only a number tells from another of her name."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.audit.recording import record
from core.players.names import search_key
from core.refusal import Invalid, Refused
from games.lobby import log_actions
from games.nights.hosting.naming import tell_apart
from games.nights.live.broadcast import save_and_refresh_pages
from games.nights.models import Entrant, Night
from games.nights.storage.locks import lock_night


def numbered_or_nicknamed(night: Night) -> QuerySet[Entrant]:
    """Return the players who need a nickname, and then those who have one.

    An unnamed guest needs her own name instead, which the door asks for.
    """
    numbered = Q(is_numbered=True, playing=True) & ~Q(player__tickets__unnamed=True)
    return night.entrants.filter(numbered | ~Q(nickname="")).order_by("-is_numbered", "name")


@transaction.atomic
def set_nickname(entrant: Entrant, nickname: str, *, by: User) -> Entrant:
    """Show a player by this nickname for the rest of the night. With "", take hers away."""
    night = lock_night(entrant.night_id)
    if not night.is_playing or not (fresh := night.entrants.filter(pk=entrant.pk).first()):
        raise Refused("night_finished", _("This night is not in play."))
    if nickname == fresh.nickname:
        return fresh
    others = night.entrants.exclude(pk=fresh.pk)
    if nickname and search_key(nickname) in {search_key(each.shown_name) for each in others}:
        reason = _("Someone else here is shown as “%(name)s”. Choose another nickname.")
        raise Invalid("nickname", reason % {"name": nickname})
    night.entrants.filter(pk=fresh.pk).update(nickname=nickname)
    tell_apart(night)
    save_and_refresh_pages(night)
    record(
        by, log_actions.NICKNAMED if nickname else log_actions.NICKNAME_REMOVED, night, name=fresh
    )
    return night.entrants.get(pk=fresh.pk)
