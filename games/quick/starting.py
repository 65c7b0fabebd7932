"""Starts a night on the spot: a visitor's quick game, the same people again, or a venue's."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from babel.numbers import get_territory_currencies
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.models import Event, Status, Visibility
from bookings.events.plan import Plan
from bookings.events.planning import plan_event
from bookings.reservations.walk_ins import admit
from core.accounts.models import User
from core.crypto import digest
from core.players.matching import player_for
from core.players.models import Player
from core.refusal import Invalid, Refused
from core.ui.links import new_key
from core.ui.locales import USUAL_LOCALE, locales
from core.venues.locks import lock_venue
from core.venues.models import Role, Venue
from core.venues.opening import check_settings, time_zones
from games.lobby.models import Lobby
from games.lobby.nicknames import set_nickname
from games.lobby.opening import open_lobby
from games.nights.hosting.attendance import choose_odd_numbers, pin
from games.nights.hosting.starting import Players, start_night
from games.nights.house import House
from games.nights.limits import MOST_PLAYERS_IN_A_QUICK_GAME
from games.nights.live.broadcast import refresh_pages
from games.nights.models import Entrant, Night
from games.nights.storage.queries import started_nights
from games.quick.limits import check_play_now_is_on, count_a_new_game
from games.quick.models import QuickGame, QuickNight, new_expiry
from games.rules.movement.roster import MIN_PLAYERS
from games.rules.seating import SEATS, OddNumbers

USUAL_CURRENCY = "USD"


@dataclass(frozen=True, slots=True)
class Place:
    """Says how a game's times and money are written."""

    time_zone: str = "UTC"
    locale: str = USUAL_LOCALE
    currency: str = USUAL_CURRENCY

    @classmethod
    def guessed(cls, time_zone: str, languages: Sequence[str]) -> "Place":
        """Return the place that a browser's hints suggest. Any that make no sense are ignored."""
        locale = next((each for each in languages if each in locales()), USUAL_LOCALE)
        currency = next(iter(get_territory_currencies(locale[-2:], date.max)), USUAL_CURRENCY)
        return cls(time_zone if time_zone in time_zones() else "UTC", locale, currency)


@dataclass(frozen=True, slots=True)
class NewGame:
    """Holds a game that has just been made, with its link's key, which is not stored."""

    game: QuickGame
    event: Event
    key: str


@transaction.atomic
def start_quick_game(
    names: Sequence[str],
    house: House,
    place: Place,
    *,
    network: str,
    in_a_lobby: bool = False,
    request_digest: str = "",
) -> NewGame:
    """Make a quick game for these names, and put round 1 in play or else open its lobby."""
    check_play_now_is_on()
    if len(names) > MOST_PLAYERS_IN_A_QUICK_GAME:
        raise too_many_players(len(names))
    count_a_new_game(network)
    venue = Venue(
        name=_("Quick game"),
        slug=f"game-{secrets.token_hex(12)}",
        time_zone=place.time_zone,
        locale=place.locale,
        currency=place.currency,
        is_private=True,
        is_quick=True,
    )
    check_settings(venue)
    venue.save()
    host, key = _new_host(venue), new_key()
    game = QuickGame.objects.create(venue=venue, host=host, key_digest=digest(key))
    players = [player_for(venue, name) for name in names]
    event = start_on_the_spot(
        venue, players, house, by=host, in_a_lobby=in_a_lobby, request_digest=request_digest
    )
    return NewGame(game, event, key)


def too_many_players(count: int) -> Invalid:
    reason = _("A quick game takes up to %(most)s players, and this list has %(count)s.")
    return Invalid("players", reason % {"most": MOST_PLAYERS_IN_A_QUICK_GAME, "count": count})


def _new_host(venue: Venue) -> User:
    """Create the stand-in. It is a manager, so that it can edit the rules, but cannot sign in."""
    host = User.objects.stand_in(_("Hostess"))
    host.is_active = False
    host.save(update_fields=["is_active"])
    venue.staff.create(user=host, role=Role.MANAGER)
    return host


@transaction.atomic
def start_on_the_spot(
    venue: Venue,
    players: Sequence[Player],
    house: House,
    *,
    by: User,
    in_a_lobby: bool = False,
    title: str = "",
    request_digest: str = "",
) -> Event:
    """Make a night for these players, which nobody can book, and start it or open its lobby."""
    if len(players) < MIN_PLAYERS and not in_a_lobby:
        raise Invalid("players", _("A game needs at least two players."))
    now = timezone.now()
    plan = Plan(
        title or _("Bunco night"),
        now,
        max(len(players), SEATS),
        Status.PUBLISHED,
        visibility=Visibility.INVITATION,
        booking_closes_at=now,
    )
    event = plan_event(venue, plan, by=by)
    event.planned_seats = None  # Nobody chose them, so the next night starts from those who came.
    event.save(update_fields=["planned_seats"])
    QuickNight.objects.create(event=event, request_digest=request_digest)
    house.for_currency(event.currency).store(event)
    for player in players:
        admit(event, player)
    if in_a_lobby:  # A public venue's code is seen by strangers, so its door approves them.
        open_lobby(event, admits_at_once=venue.is_private, by=by)
        return event
    if venue.is_quick:  # It has no door, so its names are changed in a lobby, with the code off.
        Lobby.objects.create(event=event, admits_at_once=True, is_open=False)
    start_night(event, Players.CHECKED_IN, by=by)
    return event


@transaction.atomic
def play_again(game: QuickGame, event: Event, *, network: str) -> Event:
    """Start another night with the rules of this one, and those who played it to its end.

    If the game has a later night already, that is returned and nothing changes.
    """
    check_play_now_is_on()
    venue = lock_venue(game.venue_id)
    if not venue.is_quick:
        raise Refused("already_kept", _("This group is a club now. Its owner starts its nights."))
    if (latest := game.latest_event) != event:
        return latest
    night = started_nights().filter(event=event).first()
    if night is None or not night.is_finished:
        raise Refused("night_in_play", _("End this game before you start another."))
    count_a_new_game(network)
    stayed = night.entrants.filter(playing=True).select_related("player").order_by("pk")
    title = _("Bunco night, game %(number)s") % {"number": game.events.count() + 1}
    again = start_on_the_spot(
        venue, [each.player for each in stayed], House.of(event), by=game.host, title=title
    )
    _keep_nicknames(night, again, by=game.host)
    _keep_seating(night, again, by=game.host)
    game.expires_at = new_expiry()
    game.save(update_fields=["expires_at"])
    refresh_pages(night)  # The big screen, the pads and each player's page lead to the new game.
    return again


def _keep_nicknames(night: Night, again: Event, *, by: User) -> None:
    """Give the players of the new night the nicknames that they had, unless one is taken now."""
    nicknames = dict(night.entrants.exclude(nickname="").values_list("player", "nickname"))
    for entrant in Entrant.objects.filter(night=again.pk, player__in=nicknames):
        with suppress(Invalid):
            set_nickname(entrant, nicknames[entrant.player_id], by=by)


def _keep_seating(night: Night, again: Event, *, by: User) -> None:
    """Carry on sitting out in turn, and keeping someone at one table if it is still in play."""
    new_night = started_nights().get(event=again)
    if night.odd_numbers == OddNumbers.SIT_OUT:
        choose_odd_numbers(new_night, OddNumbers.SIT_OUT, by=by)
    pins = dict(night.entrants.exclude(pinned_to=None).values_list("player", "pinned_to"))
    for entrant in new_night.entrants.filter(player__in=pins):
        with suppress(Invalid):
            pin(entrant, pins[entrant.player_id], by=by)


def issue_night_token(event: Event) -> str:
    """Return a new API token for one night of a quick game. It cannot be read again later."""
    secret = f"ht_{secrets.token_urlsafe(32)}"
    QuickNight.objects.filter(event=event).update(token_digest=digest(secret))
    return secret
