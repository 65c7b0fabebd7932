"""Provides the tags that show a quick game on other apps' pages."""

from datetime import datetime

from django import template
from django.conf import settings
from django.template import RequestContext

from bookings.reservations.models import Ticket
from core.venues.models import Venue
from games.nights.models import Night
from games.nights.storage.queries import started_nights
from games.nights.views import this_phone
from games.quick.access import held_game, signed_in_user
from games.quick.keeping import may_keep
from games.quick.models import QuickGame, QuickNight
from games.quick.names import numbered
from games.quick.remembering import games_of
from games.rules.seating import SEATS, OddNumbers

NAMES_SHOWN = 3

register = template.Library()


@register.simple_tag
def play_now_is_on() -> bool:
    return bool(settings.PLAY_NOW)


@register.inclusion_tag("quick/her_games.html", takes_context=True)
def her_games(context: RequestContext) -> dict[str, object]:
    """List the games that this browser holds, each with a few names to know it by."""
    rows = []
    for game in games_of(context.request):
        event = game.latest_event
        tickets = Ticket.objects.live().filter(booking__event=event).order_by("booking__created_at")
        names = list(tickets.values_list("player__name", flat=True))
        night = started_nights().filter(event=event).first()
        rows.append(
            {
                "event": event,
                "night": night,
                "names": names[:NAMES_SHOWN],
                "more": len(names[NAMES_SHOWN:]),
            }
        )
    return {"rows": rows}


@register.simple_tag
def deleted_on(venue: Venue) -> datetime | None:
    """Return when a quick game will be deleted."""
    return QuickGame.objects.filter(venue=venue).values_list("expires_at", flat=True).first()


@register.filter
def has_numbered_players(night: Night) -> bool:
    """Return whether play has yet to begin, and the last player is known only by a number."""
    if not night.is_before_play:
        return False
    return night.entrants.filter(name=numbered(night.entrants.count())).exists()


@register.filter
def has_three_ghosts(night: Night) -> bool:
    """Return whether a night that began on the spot is about to play with three ghosts.

    Its host was not asked about ghosts, as the host of a planned night is.
    """
    if night.odd_numbers != OddNumbers.GHOSTS or not night.is_before_play:
        return False
    is_on_the_spot = QuickNight.objects.filter(pk=night.pk).exists()
    return is_on_the_spot and night.entrants.filter(playing=True).count() % SEATS == 1


@register.inclusion_tag("quick/what_next.html", takes_context=True)
def what_next(context: RequestContext, night: Night) -> dict[str, object]:
    """Offer what she can do once a night that was started on the spot has ended."""
    game = held_game(context.request, night.pk)
    return {
        "event": night.event,
        "quick": QuickNight.objects.filter(pk=night.pk).first(),
        "game": game,
        "is_latest": game is not None and game.latest_event == night.event,
        "may_play_again": settings.PLAY_NOW,
        "her_ticket": game and this_phone.her_ticket(context.request, night),
        "may_keep": game is not None and may_keep(signed_in_user(context.request)),
        "csrf_token": context.get("csrf_token"),
    }


@register.simple_tag
def next_ticket(ticket: Ticket) -> Ticket | None:
    """Return the holder's ticket for a quick game's latest night, if that is a later one."""
    later = Ticket.objects.live().filter(
        player=ticket.player_id, booking__event__starts_at__gt=ticket.event.starts_at
    )
    return later.order_by("booking__event__starts_at").last()
