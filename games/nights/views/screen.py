"""Serves the big screen. Its link shows public names and scores, and no table's or ticket's key."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from bookings.events.access import staff_event
from bookings.events.next_dates import next_date_after
from bookings.reservations.checkin import arrived
from core.players.namesakes import lengthened_names, numbered_names
from core.ui.links import shareable
from games.nights.display.held_bell import held_in_room
from games.nights.display.next_step import without_a_winner
from games.nights.display.props import props_state
from games.nights.display.seat_list import ListedSeat, seat_list
from games.nights.hosting.prop import holders_now
from games.nights.hosting.starting import prepare_night
from games.nights.house import House
from games.nights.house.props import BUNCOS
from games.nights.house.words import roll_word, target_word
from games.nights.models import Card, Night
from games.nights.storage.cards import leading_cards
from games.nights.storage.holdings import props_at
from games.nights.storage.overview import Overview
from games.nights.storage.queries import next_game, nights
from games.nights.storage.room import Room

LEADERS_SHOWN = 5
ARRIVALS_SHOWN = 60
MOST_LARGE_TILES = 4
MOST_MEDIUM_TILES = 12
MOST_TILES_IN_ONE_GO, TILES_IN_A_TURN = 48, 24
NAMES_ON_A_PAGE = 60  # `screen.css` has four columns of fifteen.


@never_cache
def screen(request: HttpRequest, key: str) -> HttpResponse:
    """Show the room the tables and the leaders, or the winners once the night has ended."""
    night = get_object_or_404(nights(), screen_key=key)
    if again := next_game(night):  # Nobody should have to type a new code with a remote.
        return redirect("screen", again.screen_key)
    context: dict[str, object] = {"night": night, "event": night.event, "venue": night.venue}
    context["cards"] = _leaders(night)
    customs = House.stored(night.rules).customs
    context |= {"customs": customs, "props": props_state(night)}
    if night.is_finished:
        context["headline"] = _("Tonight’s winners")
        context["next_date"] = next_date_after(night.event)
    elif night.is_playing:
        room = Overview.of(night)
        is_between_rounds = bool(room.bell or not room.started)
        lists_names = _is_seating(room) and len(room.tables) > MOST_MEDIUM_TILES
        context |= {
            "room": room,
            "is_between_rounds": is_between_rounds,
            "announcement": _announcement(night, room.round.number) if is_between_rounds else "",
            "name_pages": _name_pages(night) if lists_names else [],
            **({} if lists_names else _tiles(room, request.GET.get("from", ""))),
            # Until there are leaders, the side has room for a code that scans from farther away.
            "has_a_large_code": not (room.started or context["cards"]),
            # With no prop to show it, the room is still told who had the last bunco.
            "holders": [] if props_at(night) else holders_now(room),
            "last_bunco": _("Last %(roll)s") % {"roll": roll_word(BUNCOS, customs)},
            "bell_held": held_in_room(room),
            "headline": _headline_in_play(room),
            "tile_classes": _tile_classes(room),
        }
    elif night.event.is_cancelled:
        context["headline"] = _("This night is canceled")
    else:
        context |= {"headline": _("We start soon"), **_arrivals(night)}
        context["announcement"] = _announcement(night, timezone.now().minute)
    return render(request, "nights/screen.html", context)


def _arrivals(night: Night) -> dict[str, object]:
    """Return how many are checked in, and the public names of the latest."""
    here = arrived(night.event)
    latest = here.filter(unnamed=False).order_by("-checked_in_at")[:ARRIVALS_SHOWN]
    names = [each.player.name for each in latest if not each.player.is_erased][::-1]
    return {"here": here.count(), "arrivals": numbered_names(lengthened_names(names))[::-1]}


def _announcement(night: Night, turn: int) -> str:
    """Return the one of the venue's announcements whose turn it is, or ""."""
    lines = night.venue.announcements.splitlines()
    return lines[turn % len(lines)] if lines else ""


def _leaders(night: Night) -> list[Card]:
    """Return the leading cards. They change only with the layout, and a hall has thousands."""
    key = f"leaders:{night.pk}:{night.layout}"
    found = caches["fragments"].get_or_set(key, lambda: leading_cards(night, LEADERS_SHOWN), 60)
    return found or []


def _tiles(room: Overview, start: str) -> dict[str, object]:
    """Return the tables to show. A large room's screen asks for the next few as it turns pages."""
    if len(room.tables) <= MOST_TILES_IN_ONE_GO:
        return {"tables": room.with_chairs(room.tables)}
    first = int(start) if start.isdecimal() and len(start) < 5 else 1
    first = first if 1 <= first <= len(room.tables) else 1
    return {"tables": room.with_chairs(room.tables[first - 1 :][:TILES_IN_A_TURN]), "turns": True}


def _name_pages(night: Night) -> list[list[ListedSeat]]:
    """Return those in the round from A to Z, a screenful at a time."""
    seats = [each for each in seat_list(night) if each.is_in_the_round]
    return [seats[at : at + NAMES_ON_A_PAGE] for at in range(0, len(seats), NAMES_ON_A_PAGE)]


def _is_seating(room: Room) -> bool:
    """Return whether the round has yet to start. On paper, it can end with no bell at all."""
    return not (room.started or room.bell) and bool(without_a_winner(room))


def _headline_in_play(room: Room) -> str:
    if room.bell or not without_a_winner(room):
        return _("Time’s up!")
    if _is_seating(room):
        return _("Find your table")
    return _("Roll for %(target)s") % {"target": target_word(room.target)}


def _tile_classes(room: Room) -> str:
    """Return the CSS classes that size the tiles, and hide their scores until the round starts."""
    classes = []
    if len(room.tables) > MOST_MEDIUM_TILES:
        classes.append("many")
    elif len(room.tables) <= MOST_LARGE_TILES:
        classes.append("few")
    if _is_seating(room):
        classes.append("seating")
    return " ".join(classes)


@never_cache
@login_required
def set_up_screen(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Show the host a short address and a code that open the big screen on a TV.

    The screen's own link is too long to type with a TV's remote.
    """
    event = staff_event(request, event_id)
    night = prepare_night(event, 1)
    context = {
        "event": event,
        "venue": event.venue,
        "night": night,
        "code": night.tables.get(number=1).code,
        "address": shareable(request, reverse("tv")).partition("://")[2].rstrip("/"),
    }
    return render(request, "nights/set_up_screen.html", context)
