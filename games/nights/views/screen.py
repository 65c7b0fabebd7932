"""The big screen. Its link shows public names and scores, and no key or address."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from games.nights.cards import leading_cards
from games.nights.locks import nights
from games.nights.prop import holders_now
from games.nights.room import Room

LEADERS_SHOWN = 5


@never_cache
def screen(request: HttpRequest, key: str) -> HttpResponse:
    night = get_object_or_404(nights(), screen_key=key)
    context: dict[str, object] = {"night": night, "event": night.event, "venue": night.venue}
    context["cards"] = leading_cards(night, LEADERS_SHOWN)
    if night.is_playing:
        room = Room.load(night)
        context |= {"room": room, "holders": holders_now(room)}
    return render(request, "nights/screen.html", context)
