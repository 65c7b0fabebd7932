"""Serves the button that undoes the end of a night, and says first what that will do."""

from collections.abc import Iterator
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from bookings.events.access import staff_event
from core.accounts.models import user_of
from core.refusal import Refused
from core.ui.confirming import Confirmation
from core.ui.forms import refusals_flashed
from games.nights.hosting.rounds import round_in_play_at_the_end
from games.nights.models import Ending, Night
from games.nights.storage.cards import night_cards
from games.nights.storage.queries import nights
from games.paper.reopening import can_reopen, ending_mark, reopen_night
from games.prizes.awarding import awards_of
from games.prizes.holdings import holdings_at
from games.prizes.notices import holding_reward


@login_required
@require_POST
def reopen(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Ask whether to undo the end of the night, and then do it."""
    event, console = staff_event(request, event_id), reverse("console", args=[event_id])
    night = nights().filter(event=event).first()
    if night is None or not can_reopen(night):
        return redirect(console)
    with refusals_flashed(request):
        if request.POST.get("seen", ending_mark(night)) != ending_mark(night):
            raise Refused("changed", _("The night has been ended again since you looked."))
        effects = [*_effects_on_play(night), *_effects_on_results(night)]
        question = Confirmation(_("Undo the end of this night?"), effects, _("Undo the end"))
        if not question.is_given(request):
            return question.page(request, console, venue=event.venue)
        night = reopen_night(night, by=user_of(request))
        if night.current:
            said = _("Round %(round)s is in play again.") % {"round": night.round.number}
        else:
            said = _("The cards are removed, and this night has yet to be played.")
        messages.success(request, said)
    return redirect(console)


def _effects_on_play(night: Night) -> Iterator[str]:
    if not night.is_from_cards:
        number = round_in_play_at_the_end(night).number
        yield _("Round %(round)s goes back into play, with its scores.") % {"round": number}
        return
    text = _("All %(count)s cards are removed. The night’s record keeps their figures.")
    yield text % {"count": night_cards(night).count()}
    ending = Ending.objects.filter(night=night).first() or Ending()
    if count := len(ending.checked_in):
        yield ngettext(
            "%(count)s player who was checked in by her card is no longer checked in.",
            "%(count)s players who were checked in by their cards are no longer checked in.",
            count,
        ) % {"count": count}
    if count := len(ending.booked):
        yield ngettext(
            "%(count)s player who was added by her card leaves the guest list.",
            "%(count)s players who were added by their cards leave the guest list.",
            count,
        ) % {"count": count}
    if not ending.booking_was_closed:
        yield _("Booking opens again.")


def _effects_on_results(night: Night) -> Iterator[str]:
    awards = list(awards_of(night))
    if count := sum(each.is_given and not each.is_an_order for each in awards):
        yield ngettext(
            "%(count)s prize is taken back, and is decided afresh when the night ends.",
            "%(count)s prizes are taken back, and are decided afresh when the night ends.",
            count,
        ) % {"count": count}
    for holding in holdings_at(night.event, awards):
        if holding.handed_over:
            text = _("%(prize)s: it stays on record that %(name)s was handed %(reward)s.")
            prize, reward = holding.prize_name, holding_reward(holding)
            yield text % {"prize": prize, "name": holding.name, "reward": reward}
    yield _("The night leaves standings and players’ histories until it ends again.")
