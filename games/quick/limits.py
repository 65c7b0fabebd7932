"""Limits what visitors with no account can make the site store and do."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.models import Event
from bookings.reservations.checkin import guest_list
from core.api.problems import NotYet
from core.limits.rates import HOUR, MINUTE, Rate
from core.refusal import Refused, TooMany
from games.nights.limits import check_quick_game_has_room
from games.nights.models import Night
from games.quick.models import QuickGame

GAMES_IN_AN_HOUR = Rate("quick games", 30, HOUR)
GAMES_IN_A_DAY = Rate("quick games a day", 100, 24 * HOUR)
STEPS_IN_AN_HOUR = Rate("quick game steps", 1500, HOUR)
MOST_LIVE_GAMES = 300
LIVE_FOR = timedelta(hours=6)  # A game that was never ended stops counting after this long.


def check_play_now_is_on() -> None:
    """Raise a 404 if the operator has taken quick games away from visitors."""
    if not settings.PLAY_NOW:
        raise NotYet(_("Quick games are turned off on this site."))


def live_games() -> int:
    """Return how many quick games are waiting in a lobby or being played."""
    recent = Event.objects.filter(venue__is_quick=True, starts_at__gt=timezone.now() - LIVE_FOR)
    return recent.exclude(night__status=Night.Status.FINISHED).count()


def count_a_new_game(network: str) -> None:
    """Count a game against its network's limits and the site's, or refuse it."""
    if settings.RATE_LIMITS and live_games() >= MOST_LIVE_GAMES:
        reason = _("This site is running all the quick games that it can. Try again in a while.")
        raise Refused("too_many_games", reason, status=429)
    try:
        GAMES_IN_A_DAY.spend(network)
        GAMES_IN_AN_HOUR.spend(network)
    except TooMany as refusal:
        reason = _("Too many games were started from this network. Try again in %(minutes)s min.")
        minutes = refusal.seconds // MINUTE + 1
        raise TooMany(reason % {"minutes": minutes}, refusal.seconds) from refusal


def count_a_step(game: QuickGame) -> None:
    """Count one thing that the link or the token changes, or raise `TooMany`."""
    STEPS_IN_AN_HOUR.spend(str(game.pk))


def check_room_for_one_more(event: Event) -> None:
    """Refuse to let someone into a quick game that is full."""
    if event.venue.is_quick:
        check_quick_game_has_room(guest_list(event).count() + 1)
