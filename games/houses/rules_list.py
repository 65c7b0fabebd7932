"""Serves the list of a venue's rules, with its buttons to restore and to update planned nights."""

from dataclasses import dataclass

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bookings.events.stakes import StakesAsTold
from core.accounts.models import user_of
from core.refusal import Refused
from core.ui.confirming import Confirmation
from core.ui.forms import posted_id, refusals_flashed
from core.venues.locks import lock_venue
from core.venues.models import Venue
from games.houses import wording
from games.houses.models import EarlierRules
from games.houses.planned_nights import planned_nights, update_planned_nights
from games.houses.saved_rules import are_alike, restorable, restore
from games.nights.house import House
from games.nights.house.choices import example_choices, rules_choices
from games.nights.models import SavedRules
from games.nights.views.seen import is_stale, mark_of


@dataclass(frozen=True, slots=True)
class EarlierRow:
    rules: EarlierRules
    summary: str
    seen: str  # The mark of whichever rules have its name now.


def list_page(request: HttpRequest, venue: Venue) -> HttpResponse:
    """List the rules to start from, the nights that lag behind them, and the earlier rules."""
    offers = rules_choices(venue)
    saved = {each.saved.name: each.saved for each in offers.values() if each.saved}
    earlier = [
        EarlierRow(each, wording.summary(House.stored(each), venue), _mark(saved.get(each.name)))
        for each in restorable(venue)
    ]
    deleted = request.GET.get("deleted")
    context = {
        "venue": venue,
        "offers": offers,
        "examples": example_choices(venue.currency),
        "lagging": [
            (each, len(nights.outdated), wording.still_outdated(nights))
            for each in saved.values()
            if (nights := planned_nights(each)).outdated
        ],
        "earlier": earlier,
        "just_deleted": next((each for each in earlier if str(each.rules.pk) == deleted), None),
    }
    return render(request, "houses/list.html", context)


def list_step(request: HttpRequest, venue: Venue) -> HttpResponse:
    """Carry out a button of the list."""
    with refusals_flashed(request), transaction.atomic():
        venue = lock_venue(venue.pk)
        if "restore" in request.POST:
            _restore(
                request, get_object_or_404(venue.earlier_rules, pk=posted_id(request, "restore"))
            )
        elif question := _update_nights(request, venue):
            return question.page(request, reverse("venue_rules", args=[venue.slug]), venue=venue)
    return redirect("venue_rules", venue.slug)


def _mark(saved: SavedRules | None) -> str:
    return mark_of(saved and House.stored(saved))


def _restore(request: HttpRequest, earlier: EarlierRules) -> None:
    current = SavedRules.objects.filter(venue=earlier.venue_id, name=earlier.name).first()
    displaces = current is not None and not are_alike(House.stored(current), House.stored(earlier))
    if displaces and is_stale(request, _mark(current)):
        reason = _("“%(name)s” was changed while this page was open, so nothing was restored.")
        raise Refused("stale", reason % {"name": earlier.name})
    restore(earlier, by=user_of(request))
    done = _("“%(name)s” is restored.")
    if displaces:
        done = _("“%(name)s” is restored. The rules that had its name are under Earlier rules.")
    messages.success(request, done % {"name": earlier.name})


def _update_nights(request: HttpRequest, venue: Venue) -> Confirmation | None:
    """Update the planned nights, or return the question that she has yet to answer."""
    saved = venue.saved_rules.filter(pk=posted_id(request, "update")).first()
    if saved is None or not (nights := planned_nights(saved)).outdated:
        messages.info(request, _("No planned night needs updating."))
        return None
    count = len(nights.outdated)
    question = Confirmation(
        _("Give “%(name)s” to its planned nights?") % {"name": saved.name},
        [wording.summary(House.stored(saved), venue), *wording.effects_of_updating(nights)],
        ngettext("Update %(count)s night", "Update %(count)s nights", count) % {"count": count},
    )
    if not question.is_given(request):
        return question
    stakes = StakesAsTold(nights.outdated)
    updated = update_planned_nights(saved, by=user_of(request))
    messages.success(request, wording.after_updating(updated))
    for warning in stakes.warnings():
        messages.warning(request, warning)
    return None
