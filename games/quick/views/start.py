"""Serves the Play now form, for a visitor and for a venue, and opens a game's link."""

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from bookings.events.models import Event
from core.accounts.models import user_of
from core.crypto import digest
from core.limits.networks import network_of
from core.ui.forms import bind_form, refusals_shown_on
from core.venues.access import staff_venue
from core.venues.models import Role
from games.quick.forms import PlayNowForm, StartForm, VenuePlayForm
from games.quick.limits import check_play_now_is_on
from games.quick.models import LIFETIME, QuickGame, QuickNight
from games.quick.remembering import games_of, remember
from games.quick.starting import start_on_the_spot, start_quick_game
from games.quick.views.game import to_the_dice, to_the_night


def play(request: HttpRequest) -> HttpResponse:
    """Start a quick game, or open its lobby. It needs no account."""
    check_play_now_is_on()
    form = bind_form(PlayNowForm, request)
    if form.is_valid():
        hers = Event.objects.filter(venue__in=games_of(request).values("venue"))
        if earlier := _started_by(form, hers):
            return to_the_dice(earlier.pk)
        with refusals_shown_on(form):
            new = start_quick_game(
                form.cleaned_data["players"],
                form.offer.house,
                form.place,
                network=network_of(request),
                in_a_lobby=form.wants_a_lobby,
                request_digest=form.request_digest,
            )
            return remember(request, to_the_dice(new.event.pk), new.key)
    status = 429 if _met_a_limit(form) else 200
    return render(request, "quick/play.html", {"form": form, "days": LIFETIME.days}, status=status)


@login_required
def play_at_venue(request: HttpRequest, slug: str) -> HttpResponse:
    """Start a night at a venue this minute, with the regulars who are there."""
    venue = staff_venue(request, slug, Role.MANAGER)
    form = bind_form(VenuePlayForm, request, venue=venue)
    if form.is_valid():
        if earlier := _started_by(form, venue.events.all()):
            return to_the_dice(earlier.pk)
        with refusals_shown_on(form), transaction.atomic():
            event = start_on_the_spot(
                venue,
                form.save_players(),
                form.offer.house,
                by=user_of(request),
                in_a_lobby=form.wants_a_lobby,
                request_digest=form.request_digest,
            )
            return to_the_dice(event.pk)
    return render(request, "quick/play_at_venue.html", {"form": form, "venue": venue})


def _started_by(form: StartForm, among: QuerySet[Event]) -> QuickNight | None:
    """Return the night that this form has started already, as when Back sends it again."""
    nights = QuickNight.objects.filter(event__in=among).exclude(request_digest="")
    return nights.filter(request_digest=form.request_digest).first()


def _met_a_limit(form: StartForm) -> bool:
    return any(form.has_error("__all__", code) for code in ("rate_limited", "too_many_games"))


@never_cache
def open_link(request: HttpRequest, key: str) -> HttpResponse:
    """Let this browser run the game whose link it opened."""
    game = QuickGame.objects.unexpired().filter(key_digest=digest(key)).first()
    if game is None:
        return render(request, "quick/gone.html", {"days": LIFETIME.days}, status=404)
    return remember(request, to_the_night(game.latest_event.pk), key)
