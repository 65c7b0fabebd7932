"""Serves the pages that only a quick game has, to whoever holds its link."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from bookings.reservations.checkin import guest_list
from core.accounts.models import user_of
from core.limits.networks import network_of
from core.ui.confirming import Confirmation
from core.ui.forms import bind_form, refusals_flashed, refusals_shown_on
from core.ui.links import shareable
from games.nights.storage.queries import started_nights
from games.nights.views import this_phone
from games.quick import starting
from games.quick.access import held_game_or_404, signed_in_user
from games.quick.forms import NamesForm
from games.quick.keeping import delete_game, may_keep
from games.quick.remembering import key_of, remember
from games.quick.renaming import rename_players


def to_the_night(event_id: UUID) -> HttpResponse:
    """Redirect to a night's console, or to its lobby if it has yet to start."""
    return redirect(
        "console" if started_nights().filter(pk=event_id).exists() else "lobby", event_id
    )


def to_the_dice(event_id: UUID) -> HttpResponse:
    """Redirect to the pad if the night is played at one table, or else as `to_the_night` does."""
    night = started_nights().filter(pk=event_id).first()
    if night and night.is_playing and night.round.table_count == 1:
        return redirect(night.tables.get(number=1))
    return to_the_night(event_id)


@never_cache
@login_required
def game_page(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Show the link to pass to another phone, the game's nights, and how to keep or delete it."""
    game = held_game_or_404(request, event_id)
    context = {
        "game": game,
        "event": game.events.get(pk=event_id),
        "venue": game.venue,
        "link": shareable(request, reverse("quick_link", args=[key_of(request, game)])),
        "may_keep": may_keep(signed_in_user(request)),
    }
    return render(request, "quick/game.html", context)


@never_cache
@login_required
def names(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Fix mistyped names, and give numbered players theirs."""
    game = held_game_or_404(request, event_id)
    event = game.events.get(pk=event_id)
    form = bind_form(NamesForm, request, players=[each.player for each in guest_list(event)])
    if form.is_valid():
        with refusals_shown_on(form):
            rename_players(event, form.names, by=user_of(request))
            messages.success(request, _("The names are saved."))
            return to_the_night(event_id)
    context = {"form": form, "event": event, "venue": game.venue}
    return render(request, "quick/names.html", context | {"has_others": game.events.count() > 1})


@login_required
@require_POST
def play_again(request: HttpRequest, event_id: UUID) -> HttpResponse:
    game = held_game_or_404(request, event_id)
    with refusals_flashed(request):
        again = starting.play_again(game, game.events.get(pk=event_id), network=network_of(request))
        response = _as_the_same_player(request, to_the_dice(again.pk), again.pk)
        return remember(request, response, key_of(request, game))
    return to_the_night(event_id)


def _as_the_same_player(request: HttpRequest, response: HttpResponse, again: UUID) -> HttpResponse:
    """Have her phone go on knowing which player she is. Its cookie was for the last night only."""
    night = started_nights().filter(pk=again).first()
    if night and (ticket := this_phone.ticket_of(night, request.POST.get("plays_as", ""))):
        this_phone.remember(response, night, this_phone.PLAYS_AS, ticket.player_id)
    return response


@login_required
@require_POST
def delete(request: HttpRequest, event_id: UUID) -> HttpResponse:
    game = held_game_or_404(request, event_id)
    question = Confirmation(
        _("Delete this game?"),
        [_("Its names, scores and prizes are deleted for good, and all its links stop working.")],
        _("Yes, delete it"),
    )
    if not question.is_given(request):
        return question.page(request, reverse("quick_game", args=[event_id]), venue=game.venue)
    delete_game(game)
    messages.success(request, _("The game is deleted."))
    return redirect("home")
