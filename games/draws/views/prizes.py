"""Serve the staff's pages that set up door prizes, raffles and baskets."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from bookings.events.access import staff_event
from bookings.events.models import Event
from bookings.products.models import Raffle
from core.accounts.models import user_of
from core.ui.confirming import Confirmation
from core.ui.forms import bind_form_for_button, posted_id, refusals_flashed, refusals_shown_on
from core.venues.models import Role
from games.draws import editing, forms
from games.draws.access import staff_prize, staff_raffle
from games.draws.display import RaffleState, raffles_of, with_winners
from games.draws.lookups import one_win_each, prizes_of, still_to_draw
from games.draws.models import Prize
from games.draws.pasting import Gift
from games.draws.presence import come_back


@never_cache
@login_required
def door_prizes(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """List the door prizes, add to them, and choose who can win them."""
    event = staff_event(request, event_id)
    if "clear" in request.POST:
        return _clear_door_prizes(request, event)
    if "one_win_each" in request.POST or "is_back" in request.POST:
        with refusals_flashed(request):
            _choose_who_can_win(request, event)
        return redirect("door_prizes", event.pk)
    form = bind_form_for_button("add", forms.AddPrizesForm, request)
    if _adds_prizes(request, form, event, None):
        return redirect("door_prizes", event.pk)
    context = {
        "event": event,
        "venue": event.venue,
        "form": form,
        "prizes": with_winners(event, prizes_of(event, None)),
        "has_some_left": still_to_draw(event, None).exists(),
        "one_win_each": one_win_each(event),
        "absences": event.absences.select_related("player"),
    }
    return render(request, "draws/door_prizes.html", context)


def _choose_who_can_win(request: HttpRequest, event: Event) -> None:
    if "one_win_each" in request.POST:
        editing.allow_one_win_each(event, request.POST["one_win_each"] == "on", by=user_of(request))
    elif absence := event.absences.filter(player=posted_id(request, "is_back")).first():
        come_back(event, absence.player, by=user_of(request))
        messages.success(request, _("%(name)s can win again.") % {"name": absence.player.name})


def _clear_door_prizes(request: HttpRequest, event: Event) -> HttpResponse:
    count, back = still_to_draw(event, None).count(), reverse("door_prizes", args=[event.pk])
    effect = ngettext(
        "This removes the %(count)s prize that has not been drawn.",
        "This removes the %(count)s prizes that have not been drawn.",
        count,
    )
    asking = Confirmation(_("Clear the list?"), [effect % {"count": count}], _("Clear the list"))
    if count and not asking.is_given(request):
        return asking.page(request, back, event=event, venue=event.venue)
    editing.clear_door_prizes(event, by=user_of(request))
    return redirect(back)


def _adds_prizes(
    request: HttpRequest, form: forms.AddPrizesForm, event: Event, raffle: Raffle | None
) -> bool:
    """Add the form's prizes if it is valid, and return whether that was done."""
    if form.is_valid():
        with refusals_shown_on(form):
            gifts, by = form.cleaned_data["prizes"], user_of(request)
            count = len(editing.add_prizes(event, gifts, raffle, id=form.request_id, by=by))
            text = ngettext("Added %(count)s prize.", "Added %(count)s prizes.", count)
            messages.success(request, text % {"count": count})
            return True
    return False


@never_cache
@login_required
def raffles(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """List the raffles, and add a 50/50 or a raffle of baskets."""
    event = staff_event(request, event_id, Role.MANAGER)
    split = bind_form_for_button("add_split", forms.NewSplitForm, request)
    baskets = bind_form_for_button("add_baskets", forms.NewBasketsForm, request)
    for form in (each for each in (split, baskets) if each.is_valid()):
        with refusals_shown_on(form):
            sent = form.cleaned_data
            what = sent["name"], sent.get("split"), sent.get("prizes", ())
            editing.add_raffle(event, *what, id=form.request_id, by=user_of(request))
            messages.success(request, _("Added %(name)s.") % {"name": sent["name"]})
            return redirect("raffles", event.pk)
    listed = raffles_of(event)
    context = {
        "event": event,
        "venue": event.venue,
        "raffles": listed,
        "needs_tickets": any(not each.is_on_sale for each in listed),
        "split_form": split,
        "baskets_form": baskets,
    }
    return render(request, "draws/raffles.html", context)


@never_cache
@login_required
def raffle(request: HttpRequest, raffle_id: UUID) -> HttpResponse:
    """Change or remove one raffle, and list and add to its baskets."""
    found = staff_raffle(request, raffle_id, Role.MANAGER)
    event = found.event
    if "remove" in request.POST:
        return _remove_raffle(request, found)
    form = bind_form_for_button("save", forms.RaffleForm, request, raffle=found)
    if form.is_valid():
        with refusals_shown_on(form):
            sent = form.cleaned_data
            editing.change_raffle(found, sent["name"], sent.get("split"), by=user_of(request))
            messages.success(request, _("The raffle is saved."))
            return redirect("raffles", event.pk)
    adding = bind_form_for_button("add", forms.AddPrizesForm, request)
    if _adds_prizes(request, adding, event, found):
        return redirect("raffle", found.pk)
    context = {"event": event, "venue": event.venue, "raffle": found, "state": RaffleState(found)}
    context |= {"form": form, "adding": adding}
    context["prizes"] = with_winners(event, prizes_of(event, found))
    return render(request, "draws/raffle.html", context)


def _remove_raffle(request: HttpRequest, raffle: Raffle) -> HttpResponse:
    event, back = raffle.event, reverse("raffle", args=[raffle.pk])
    question = _("Remove %(name)s?") % {"name": raffle.name}
    effect = _("The raffle and any baskets in it are deleted for good.")
    asking = Confirmation(question, [effect], _("Remove the raffle"))
    with refusals_flashed(request):
        editing.check_is_unused(raffle)
        if not asking.is_given(request):
            return asking.page(request, back, event=event, venue=event.venue)
        editing.remove_raffle(raffle, by=user_of(request))
        return redirect("raffles", event.pk)
    return redirect(back)


@never_cache
@login_required
def prize(request: HttpRequest, prize_id: UUID) -> HttpResponse:
    """Change or remove one door prize or basket."""
    found = staff_prize(request, prize_id)
    event, raffle_id = found.event, found.raffle_id
    back = reverse("raffle" if raffle_id else "door_prizes", args=[raffle_id or event.pk])
    if found.is_removed:
        messages.info(request, _("%(name)s has been removed.") % {"name": found.name})
        return redirect(back)
    if "remove" in request.POST:
        return _remove_prize(request, found, back)
    form = bind_form_for_button("save", forms.PrizeForm, request, prize=found)
    if form.is_valid():
        editing.change_prize(found, Gift(**form.cleaned_data), by=user_of(request))
        messages.success(request, _("The prize is saved."))
        return redirect(back)
    context = {"event": event, "venue": event.venue, "prize": found, "form": form, "back": back}
    return render(request, "draws/prize.html", context)


def _remove_prize(request: HttpRequest, prize: Prize, back: str) -> HttpResponse:
    name = {"name": prize.name}
    effect = _("People have put chances toward it. Those go back into the draw for the others.")
    asking = Confirmation(_("Remove %(name)s?") % name, [effect], _("Remove the basket"))
    if prize.placements.exists() and not asking.is_given(request):
        return asking.page(request, back, event=prize.event, venue=prize.venue)
    with refusals_flashed(request):
        editing.remove_prize(prize, by=user_of(request))
        messages.success(request, _("%(name)s has been removed.") % name)
    return redirect(back)
