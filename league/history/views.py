from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from bookings.events.models import Event
from bookings.reservations.models import Ticket
from core.accounts.models import user_of
from core.accounts.signin import proved_addresses
from core.players.matching import players_of
from games.nights.models import Card, Night
from games.rules import cards
from league.seasons.models import Standing


@never_cache
@login_required
def history(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    players = list(players_of(user))
    played = (
        Card.objects.filter(entrant__player__in=players)
        .select_related("entrant__night__event__venue")
        .prefetch_related("entrant__shares__award")
        .order_by("-entrant__night__event__starts_at")
    )
    coming = Event.objects.coming().exclude(night__status=Night.Status.FINISHED)
    tickets = Ticket.objects.live().whole().filter(player__in=players, booking__event__in=coming)
    standings = Standing.objects.filter(player__in=players).select_related(
        "season__venue", "player"
    )
    context = {
        "proved": bool(proved_addresses(user)),
        "several_names": len({player.name_key for player in players}) > 1,
        "tickets": tickets.order_by("booking__event__starts_at"),
        "played": played,
        "totals": sum((card.card for card in played), cards.Card()),
        "standings": standings.order_by("-season__starts_on"),
    }
    return render(request, "history/history.html", context)
