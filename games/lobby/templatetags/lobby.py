"""Provides the tags that show a lobby at the door, on the console and on the big screen."""

from django import template
from django.template import RequestContext
from django.urls import reverse

from bookings.events.models import Event
from bookings.reservations.checkin import guest_list
from core.players.namesakes import lengthened_names, numbered_names
from core.ui.links import shareable
from games.lobby.lookups import current_lobbies, live_lobbies, waiting_at
from games.lobby.models import Arrival, Lobby
from games.lobby.nicknames import numbered_or_nicknamed
from games.nights.display.seat_list import seat_list
from games.nights.models import NICKNAME_LENGTH, Night

register = template.Library()
MOST_NAMES_ON_THE_SCREEN = 60
MOST_NICKNAMES_ASKED = 12


@register.simple_tag
def current_lobby(event: Event) -> Lobby | None:
    """Return the event's lobby, open or closed, unless its night is over."""
    return current_lobbies().filter(event=event).first()


@register.simple_tag
def live_lobby(event: Event) -> Lobby | None:
    """Return the event's lobby, if its code works now."""
    return live_lobbies().filter(event=event).first()


@register.simple_tag
def waiting_to_join(event: Event) -> list[Arrival]:
    return list(waiting_at(event.pk))


@register.simple_tag(takes_context=True)
def join_address(context: RequestContext) -> str:
    """Return the address of the page that takes a code, as one would type it."""
    return shareable(context.request, reverse("join")).partition("://")[2].rstrip("/")


@register.simple_tag
def names_in(lobby: Lobby) -> list[str]:
    """Return the short names of those who are in, the latest first. A bar's screen lists nobody."""
    if not lobby.admits_at_once:
        return []
    names = list(guest_list(lobby.event).values_list("player__name", flat=True))
    return numbered_names(lengthened_names(names))[::-1][:MOST_NAMES_ON_THE_SCREEN]


@register.inclusion_tag("lobby/nicknames.html", takes_context=True)
def nickname_questions(context: RequestContext, night: Night) -> dict[str, object]:
    """Ask the host for the first few nicknames that are needed, and list those that she gave."""
    entrants = list(numbered_or_nicknamed(night))
    numbered = [each for each in entrants if each.is_numbered]
    tables = {each.entrant_id: each.table for each in seat_list(night)} if numbered else {}
    return {
        "night": night,
        "csrf_token": context.get("csrf_token"),
        "count": len(numbered),
        "longest": NICKNAME_LENGTH,
        "asked": [(each, tables.get(each.pk)) for each in numbered[:MOST_NICKNAMES_ASKED]],
        "given": [each for each in entrants if each.nickname],
    }
