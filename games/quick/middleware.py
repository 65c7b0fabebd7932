"""Lets a quick game's link stand in for staff, on that game's own pages and nowhere else."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from core.refusal import TooMany
from games.quick.access import PAGES, SIGNED_IN, event_named_by, held_game, stand_in_for
from games.quick.limits import count_a_step
from games.quick.remembering import COOKIE
from games.quick.views.game import to_the_night

# Many pages lead back to the door, and a quick game has none.
DOOR = "manage_event"


class QuickGameMiddleware(MiddlewareMixin):
    """Replaces `request.user` for one request. It never touches the session."""

    def process_view(
        self, request: HttpRequest, _view: Any, _args: Any, arguments: Mapping[str, Any]
    ) -> HttpResponse | None:
        match = request.resolver_match
        if COOKIE not in request.COOKIES or match is None or match.namespace:
            return None
        if match.url_name not in PAGES and match.url_name != DOOR:
            return None
        event_id = event_named_by(arguments, match.route)
        if event_id is None or (game := held_game(request, event_id)) is None:
            return None
        if match.url_name == DOOR:
            return to_the_night(event_id)
        request.META[SIGNED_IN], request.user = request.user, stand_in_for(game)
        try:
            if request.method == "POST":
                count_a_step(game)
        except TooMany as refusal:
            messages.error(request, refusal.reason)
            return to_the_night(event_id)
        return None
