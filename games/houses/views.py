"""Serves the house rules editor, for a venue's saved rules and for one event's."""

from collections.abc import Callable
from dataclasses import replace
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from bookings.events.access import staff_event
from bookings.events.models import Event
from bookings.events.series_editing import later_dates
from core.ui.forms import LineField, bind_form, refusals_shown_on
from core.venues.access import get_for_staff_or_404, staff_venue
from core.venues.models import Role, Venue
from games.houses.forms import PrizeForm, PrizeForms, RulesForm
from games.houses.preview import preview_house
from games.houses.saved_rules import save_for_venue
from games.nights.hosting.rule_changes import (
    choose_rules,
    choose_rules_for_this_and_later,
    rules_are_frozen,
)
from games.nights.house import House
from games.nights.house.choices import rules_choices
from games.nights.models import HOUSE_NAME_LENGTH, SavedRules
from games.rules.movement.roster import MIN_PLAYERS
from games.rules.odds.forecast import MAX_PLAYERS

USUAL_PLAYERS = 12


@login_required
def venue_rules(request: HttpRequest, slug: str) -> HttpResponse:
    """List the rules that a venue can start from, or edit those named by `?from=`."""
    venue = staff_venue(request, slug, Role.MANAGER)
    offers = rules_choices(venue)
    if (offer := offers.get(request.GET.get("from", ""))) is None:
        return render(request, "houses/list.html", {"venue": venue, "offers": offers})

    def save(house: House) -> HttpResponse:
        save_for_venue(venue, house)
        return redirect("venue_rules", slug)

    return _editor(request, venue, offer.house, save, USUAL_PLAYERS, name=offer.house.name)


@login_required
def event_rules(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Edit one event's house rules, and on request those of its series' later dates."""
    event = staff_event(request, event_id, Role.MANAGER)
    offers, frozen = rules_choices(event.venue), rules_are_frozen(event)
    offer = None if frozen else offers.get(request.GET.get("from", ""))

    @transaction.atomic
    def save(house: House) -> HttpResponse:
        (choose_rules_for_this_and_later if "later" in request.POST else choose_rules)(event, house)
        if "later" not in request.POST:
            Event.objects.filter(pk=event.pk).update(edited_alone=True)
        if house.name:
            save_for_venue(event.venue, house)
        return redirect("manage_event", event_id)

    house = offer.house if offer else House.of(event)
    context = {"event": event, "offers": offers, "has_later_dates": later_dates(event).exists()}
    return _editor(
        request, event.venue, house, save, event.seats, frozen=frozen, name=None, **context
    )


@login_required
@require_POST
def delete_rules(request: HttpRequest, rules_id: UUID) -> HttpResponse:
    """Delete a venue's saved rules. Events keep their own copies."""
    saved = get_for_staff_or_404(request, SavedRules.objects.all(), Role.MANAGER, pk=rules_id)
    saved.delete()
    messages.success(request, _("Deleted. Nights that use those rules keep their copy."))
    return redirect("venue_rules", saved.venue.slug)


def _editor(
    request: HttpRequest,
    venue: Venue,
    start: House,
    save: Callable[[House], HttpResponse],
    players: int,
    *,
    frozen: bool = False,
    name: str | None = None,
    **context: object,
) -> HttpResponse:
    """Show the editor, preview what was typed, or save it.

    With a `name`, even an empty one, the rules must be saved under a name.
    """
    previewing, currency = "preview" in request.POST, venue.currency
    form = bind_form(RulesForm, request, house=start, currency=currency, frozen=frozen)
    label = _("Also save them for the venue as") if name is None else _("Name these rules")
    form.fields["name"] = LineField(
        label=label,
        max_length=HOUSE_NAME_LENGTH,
        initial=name,
        required=name is not None and not previewing,
    )
    form.fields["players"] = forms.IntegerField(
        label=_("Forecast for this many players"),
        min_value=MIN_PLAYERS,
        max_value=MAX_PLAYERS,
        initial=min(max(players, MIN_PLAYERS), MAX_PLAYERS),
    )
    prize_forms = PrizeForms(
        request.POST if form.is_bound else None,
        prefix="prize",
        initial=[PrizeForm.initial_for(prize, currency) for prize in start.prizes.prizes],
        form_kwargs={"currency": currency},
    )
    preview = None
    if form.is_valid() and prize_forms.is_valid():
        with refusals_shown_on(form):
            house = form.house(tuple(each.prize for each in prize_forms if each.prize))
            if not previewing:
                response = save(replace(house, name=form.cleaned_data["name"]))
                messages.success(request, _("The house rules are saved."))
                return response
            preview = preview_house(house, venue, form.cleaned_data["players"])
    page = {
        "form": form,
        "prize_forms": prize_forms,
        "venue": venue,
        "frozen": frozen,
        "preview": preview,
    }
    template = "houses/preview.html" if "HX-Request" in request.headers else "houses/editor.html"
    return render(request, template, {**page, **context})
