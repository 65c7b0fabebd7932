"""Says what a quick game's link and its token open. Any route that is not named here is closed."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from rest_framework.exceptions import PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from bookings.events.models import Event
from core.accounts.models import User
from core.crypto import digest
from games.quick.limits import count_a_step
from games.quick.models import QuickGame, QuickNight
from games.quick.remembering import games_of

# The pages where the link stands in for staff, by their URL names.
PAGES = frozenset(
    {
        *("console", "night_step", "test_bell", "set_up_screen"),
        *("start_night", "start_choices", "drawn_cards"),
        *("players", "players_step", "late_walk_in"),
        *("night_record", "round", "table_desk", "table_step", "reopen_night", "night_file"),
        *("settle_award", "payouts", "ceremony", "event_rules"),
        *("paper", "printed", "rule_sheet", "paper_cards", "correct_cards"),
        *("room_scores", "table_codes", "host_seat", "host_step"),
        *("table", "table_prizes", "own_pad"),
        *("lobby", "lobby_step", "lobby_arrival", "lobby_person", "nickname"),
        *("quick_game", "quick_names", "play_again", "delete_quick_game"),
    }
)
# The starts of the API routes that the token opens.
NIGHT_ROUTES = (
    "api/v1/events/<uuid:event_id>/night/",
    "api/v1/events/<uuid:event_id>/awards/",
    "api/v1/awards/<uuid:award_id>/",
)
TABLE_ROUTES = "api/v1/tables/<slug:key>/"

SIGNED_IN = "headtable.signed_in"  # In `request.META`, while the stand-in has her place.


def event_named_by(arguments: Mapping[str, Any], route: str) -> UUID | None:
    """Return the id of the event that a route's arguments are about, if it exists."""
    if "event_id" in arguments:
        return UUID(str(arguments["event_id"]))
    if "round_id" in arguments:
        events = Event.objects.filter(night__rounds=arguments["round_id"])
    elif "award_id" in arguments:
        events = Event.objects.filter(night__awards=arguments["award_id"])
    elif route.startswith("ticket/"):
        events = Event.objects.filter(bookings__tickets__key=arguments["key"])
    else:
        events = Event.objects.filter(night__tables__key=arguments["key"])
    return events.values_list("pk", flat=True).first()


def held_game(request: HttpRequest, event_id: UUID | None) -> QuickGame | None:
    """Return the quick game that has this event, if the browser holds its link."""
    return games_of(request).filter(venue__events=event_id).first() if event_id else None


def held_game_or_404(request: HttpRequest, event_id: UUID) -> QuickGame:
    if game := held_game(request, event_id):
        return game
    raise Http404


def stand_in_for(game: QuickGame) -> User:
    """Return the account that acts for whoever has the game's link or token."""
    game.host.only_venue, game.host.is_quick_host = game.venue_id, True
    return game.host


def signed_in_user(request: HttpRequest) -> User | AnonymousUser:
    """Return whoever is signed in on this browser, even where the stand-in has her place."""
    user: User | AnonymousUser = request.META.get(SIGNED_IN, request.user)
    return user


def read_token(request: Request, secret: str) -> User | AnonymousUser | None:
    """Return whom a quick game's token acts as on this route, or None if it is no such token.

    At another night's table it is nobody, since a table's key needs no token.
    """
    night = QuickNight.objects.filter(token_digest=digest(secret)).first()
    games = QuickGame.objects.unexpired().select_related("host")
    game = games.filter(venue__events=night.pk).first() if night else None
    if not (night and game and (match := request.resolver_match)):
        return None
    is_a_table = match.route.startswith(TABLE_ROUTES)
    if not (is_a_table or match.route.startswith(NIGHT_ROUTES)):
        raise PermissionDenied(_("This token only runs its own quick game."))
    if event_named_by(match.kwargs, match.route) != night.pk:
        if is_a_table:
            return AnonymousUser()
        raise Http404
    if request.method not in SAFE_METHODS and not is_a_table:
        count_a_step(game)
    host = stand_in_for(game)
    host.token_name = ""
    return host
