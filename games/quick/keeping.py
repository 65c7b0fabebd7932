"""Ends a quick game's time without an owner: it is kept as a home club, or else deleted."""

from dataclasses import replace

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.clubs.models import MAX_MEMBERS, Kind
from bookings.reservations.checkin import guest_list
from bookings.reservations.models import Ticket
from core.accounts.models import User
from core.audit.recording import record
from core.outbox.models import Job
from core.players.models import NAME_LENGTH
from core.players.names import make_distinct, name_key
from core.refusal import Refused
from core.venues.models import Venue
from core.venues.opening import adopt_venue
from games.houses.saved_rules import save_for_venue
from games.nights.house import House
from games.nights.models import Entrant
from games.quick import log_actions
from games.quick.models import QuickGame, QuickNight


def may_keep(user: AbstractBaseUser | AnonymousUser) -> bool:
    """Return whether this visitor may open a venue, or could once she has signed in."""
    return user.can_open_venues if isinstance(user, User) else settings.ANYONE_MAY_OPEN_VENUES


@transaction.atomic
def keep_group(game: QuickGame, name: str, *, by: User) -> Venue:
    """Make the game a home club that `by` owns, and end its link and its token.

    Its players become members, and its rules the club's. Its nights are in its season already.
    """
    venue = Venue.objects.select_for_update(no_key=True).filter(pk=game.venue_id).first()
    if venue and not venue.is_quick and venue.staff.filter(user=by).exists():
        return venue
    if venue is None or not venue.is_quick:
        raise Refused("already_kept", _("This game has been kept or deleted by someone else."))
    venue.staff.all().delete()
    adopt_venue(venue, name, by=by)
    _make_members(game)
    save_for_venue(venue, replace(House.of(game.latest_event), name=_("Our rules")), by=by)
    QuickNight.objects.filter(event__venue=venue).update(token_digest="")
    QuickGame.objects.filter(pk=venue.pk).delete()
    record(by, log_actions.KEPT, venue, name=name)
    return venue


def _make_members(game: QuickGame) -> None:
    """Make regulars of the latest night's players, and substitutes of those who had left by then.

    A name that was taken out before it ever played is left off, since it is usually a slip. No two
    members may share a name, so a second Mary becomes "Mary (2)".
    """
    entrants = Entrant.objects.filter(night__event__venue=game.venue_id)
    played = entrants.filter(Q(playing=True) | Q(round_cards__isnull=False)).values("player")
    slips = entrants.exclude(player__in=played).values("player")
    latest = guest_list(game.latest_event).exclude(player__in=slips)
    kinds = {each.player: Kind.REGULAR for each in latest}
    everyone = Ticket.objects.live().filter(booking__event__venue=game.venue_id)
    everyone = everyone.exclude(player__in=slips)
    for ticket in everyone.select_related("player").order_by("booking__created_at"):
        kinds.setdefault(ticket.player, Kind.SUBSTITUTE)
    players = list(kinds)[:MAX_MEMBERS]
    keys = make_distinct(each.name_key for each in players)
    for position, (player, key) in enumerate(zip(players, keys, strict=True), 1):
        if number := key.removeprefix(player.name_key):
            player.name = player.name[: NAME_LENGTH - len(number)] + number
            player.name_key = name_key(player.name)
            player.save(update_fields=["name", "name_key"])
        game.venue.members.create(player=player, kind=kinds[player], position=position)


@transaction.atomic
def delete_game(game: QuickGame) -> None:
    """Delete a game with all its nights and names, unless it has been kept in the meantime."""
    venues = Venue.objects.select_for_update().filter(pk=game.venue_id, is_quick=True)
    if venue := venues.first():
        Job.objects.filter(venue_id=venue.pk).delete()
        venue.delete()
        User.objects.filter(pk=game.host_id).delete()


def delete_expired_games() -> None:
    for game in list(QuickGame.objects.filter(expires_at__lte=timezone.now())):
        delete_game(game)
