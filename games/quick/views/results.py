"""Serves a night's results to anyone who was sent their link. It holds no other key."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core.ui.dates import short_date
from core.ui.links import shareable
from games.nights.house import House
from games.nights.models import Night
from games.nights.storage.cards import night_cards
from games.nights.storage.queries import started_nights
from games.prizes.awarding import awards_of
from games.prizes.ceremony.progress import is_holding_back
from games.prizes.wording import award_name, why_not_given
from games.quick.access import held_game
from games.quick.models import QuickGame, QuickNight


@never_cache
@require_safe
def shared_results(request: HttpRequest, key: str) -> HttpResponse:
    """Show the prizes and everyone's card, with a text to paste into a group chat."""
    quick = get_object_or_404(QuickNight.objects.select_related("event__venue"), results_key=key)
    event = quick.event
    if event.venue.is_quick:
        get_object_or_404(QuickGame.objects.unexpired(), venue=event.venue)
    context: dict[str, object] = {"event": event, "venue": event.venue}
    night = started_nights().filter(event=event).first()
    if night and night.is_finished:
        context |= {
            "night": night,
            "house": House.of(event),
            "cards": night_cards(night),
            "text": _for_the_chat(night, shareable(request, quick.get_absolute_url())),
        }
    is_hers = held_game(request, event.pk) is not None
    return render(request, "quick/results.html", context | {"is_hers": is_hers})


def _for_the_chat(night: Night, link: str) -> str:
    lines = [f"🎲 {night.event.title}, {short_date(night.event.starts_at, night.venue)}"]
    for award in [] if is_holding_back(night) else awards_of(night):
        if winners := ", ".join(each.entrant.shown_name for each in award.shares.all()):
            lines.append(f"🏆 {award_name(award)}: {winners}")
        elif award.is_tied:
            tied = ", ".join(each.shown_name for each in award.players)
            lines.append(f"🏆 {award_name(award)} · {why_not_given(award)} {tied}")
    return "\n".join([*lines, _("Everyone’s scores: %(link)s") % {"link": link}])
