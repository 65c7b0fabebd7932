"""Serve the host's pages for drawing, and the record of each draw."""

from uuid import UUID, uuid4, uuid5

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from bookings.events.access import staff_event
from bookings.events.models import Event
from bookings.products.models import Raffle
from core.accounts.models import user_of
from core.refusal import Refused
from core.ui.confirming import Confirmation
from core.ui.forms import bind_form, posted_id, refusals_flashed, refusals_shown_on
from core.venues.access import is_staff
from core.venues.models import Role
from games.draws.access import staff_draw
from games.draws.display import raffles_of, results_of
from games.draws.drawing import draw, draw_again, undo_draw
from games.draws.forms import ByHandForm
from games.draws.lookups import prizes_of, still_to_draw
from games.draws.models import Draw
from games.draws.presence import door_stakes


@never_cache
@login_required
def draws(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Show the latest winner, a button for each next draw, and all the draws so far."""
    event = staff_event(request, event_id)
    if request.method == "POST":
        with refusals_flashed(request):
            _draw_the_next(request, event)
        return redirect("draws", event.pk)
    results, left = results_of(event), still_to_draw(event, None)
    context = {
        "event": event,
        "venue": event.venue,
        "id": uuid4(),
        "is_manager": is_staff(request, event, Role.MANAGER),
        "results": results,
        "latest": next((each for each in results if each.stands), None),
        "has_door_prizes": prizes_of(event, None).exists(),
        "next_prize": left.first(),
        "prizes_left": left.count(),
        "people": len(door_stakes(event)),
        "raffles": raffles_of(event),
    }
    return render(request, "draws/draws.html", context)


def _before_undoing(made: Draw) -> Confirmation | None:
    """Return what to ask before a win is taken back, or None if it no longer stands."""
    if not made.is_standing():
        return None
    effects = [_("%(name)s loses this win.") % {"name": made.winner_name}]
    if made.amount:
        effects.append(_("If she has been paid, ask her for the money back."))
    if earlier := made.replaces:
        effects.append(_("%(name)s becomes the winner again.") % {"name": earlier.winner_name})
        if earlier.ticket and not earlier.ticket.booking.stands:
            effects.append(_("Her booking has been canceled."))
    elif not made.event.is_cancelled:
        effects.append(_("You can then draw for it again, and someone else may win."))
        if made.amount:
            effects.append(_("The pot is counted afresh, without anyone who has canceled."))
    question = _("Undo the draw for %(what)s?") % {"what": made.what_was_won}
    return Confirmation(question, effects, _("Yes, undo the draw"))


def _what_was_undone(made: Draw) -> str:
    """Name the earlier winner too, if the undo gave the prize back to her."""
    if earlier := made.event.draws.standing().filter(redraws=made).first():
        said = _("Undid the last draw for %(what)s, so %(name)s is its winner again.")
        return said % {"what": made.what, "name": earlier.winner_name}
    return _("Undid the draw for %(what)s.") % {"what": made.what}


def _draw_the_next(request: HttpRequest, event: Event) -> None:
    """Draw for what the button named, so that a stale page cannot give away another prize."""
    raffle = _raffle_in(event, request.POST.get("raffle"))
    prize_id = None if raffle and raffle.split else posted_id(request, "prize")
    id = uuid5(posted_id(request, "id"), f"{raffle and raffle.pk} {prize_id}")
    _say_if_it_fell(request, draw(event, raffle, prize_id, id=id, by=user_of(request)))


def _raffle_in(event: Event, sent: str | None) -> Raffle | None:
    """Return the raffle with this id, or with none, None for the door prizes."""
    found = next((each for each in event.raffles.all() if str(each.pk) == sent), None)
    if sent and not found:
        raise Refused("removed", _("That raffle has been removed."))
    return found


def _say_if_it_fell(request: HttpRequest, made: Draw) -> None:
    if not made.is_standing():
        messages.info(request, _("That page was out of date, so nothing was drawn."))


@never_cache
@login_required
def by_hand(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Record a winner from a real bowl, or draw for a prize out of its turn."""
    event = staff_event(request, event_id)
    if event.is_cancelled:
        return redirect("draws", event.pk)
    try:
        raffle = _raffle_in(event, request.GET.get("raffle"))
    except Refused as refusal:
        raise Http404 from refusal
    form = bind_form(ByHandForm, request, event=event, raffle=raffle)
    if form.is_valid():
        with refusals_shown_on(form):
            prize, by = form.cleaned_data.get("prize"), user_of(request)
            made = draw(
                event, raffle, prize and prize.pk, id=form.request_id, slip=form.slip, by=by
            )
            _say_if_it_fell(request, made)
            return redirect("draws", event.pk)
    context = {"event": event, "venue": event.venue, "raffle": raffle, "form": form}
    return render(request, "draws/by_hand.html", context)


@never_cache
@login_required
def one_draw(request: HttpRequest, draw_id: UUID) -> HttpResponse:
    """Show the chances that a draw was made from, and draw again or undo it."""
    made = staff_draw(request, draw_id)
    event = made.event
    if request.method == "POST":
        asking = _before_undoing(made) if "undo" in request.POST else None
        if asking and not asking.is_given(request):
            return asking.page(request, reverse("draws", args=[event.pk]), venue=event.venue)
        with refusals_flashed(request):
            if "again" in request.POST:
                id = uuid5(posted_id(request, "again"), str(made.uid))
                _say_if_it_fell(request, draw_again(made, id=id, by=user_of(request)))
            elif "undo" in request.POST:
                undo_draw(made, by=user_of(request))
                if asking:
                    messages.success(request, _what_was_undone(made))
                else:
                    messages.info(request, _("That draw had already been undone."))
        return redirect("draws", event.pk)
    entries = list(made.entries_by_weight)
    context = {
        "event": event,
        "venue": event.venue,
        "id": uuid4(),
        "result": next(each for each in results_of(event) if each.draw == made),
        "entries": entries,
        "total": sum(each.weight for each in entries),
        "has_placed": any(each.placed for each in entries),
    }
    return render(request, "draws/draw.html", context)
