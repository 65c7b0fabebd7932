"""Remembers, on the host's own phone, how she runs one night.

Two hosts may work differently, so this is kept in cookies that only the night's staff pages get.
"""

from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from bookings.events.models import Event
from bookings.reservations.checkin import guest_list
from bookings.reservations.models import Ticket
from games.nights.models import Night

PLAYS_AS, ON_PAPER = "plays_as", "on_paper"
KEPT_FOR = timedelta(days=1)


def remember(
    response: HttpResponse, night: Night | Event, name: str, value: object
) -> HttpResponse:
    """Have the phone keep a value for this night, and return the response."""
    response.set_cookie(
        name,
        str(value),
        max_age=KEPT_FOR,
        path=reverse("console", args=[night.pk]),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def ticket_of(night: Night, player_id: str) -> Ticket | None:
    """Return the ticket of the player with this id, if she is playing. Any text may be given."""
    try:
        playing = night.entrants.filter(playing=True, player=UUID(player_id))
    except ValueError:
        return None
    return guest_list(night.event).filter(player__in=playing.values("player")).first()


def her_ticket(request: HttpRequest, night: Night) -> Ticket | None:
    """Return the ticket of the player whom the host has said she is."""
    return ticket_of(night, request.COOKIES.get(PLAYS_AS, ""))


def scores_on_paper(request: HttpRequest) -> bool:
    """Return whether she has closed a round of this night by entering its tables' winners."""
    return ON_PAPER in request.COOKIES
