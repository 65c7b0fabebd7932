"""Serves the page where a night that was played on paper is keyed in."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from bookings.events.access import staff_event
from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.reservations.checkin import guest_list
from core.accounts.models import user_of
from core.ui.confirming import Confirmation
from core.ui.forms import bind_form, refusals_shown_on
from games.nights.hosting.effects import noting_effects
from games.nights.hosting.starting import prepare_night
from games.nights.storage.locks import lock_night
from games.nights.storage.queries import nights, started_nights
from games.nights.views.saying import flash_effects
from games.paper.card_entry import key_in, warnings_about
from games.paper.forms import MORE_ROWS, CardsForm
from games.paper.questions import (
    date_warning,
    question_about_removing,
    question_about_the_date,
    unlikely_counts,
)
from games.rules.movement.roster import MAX_PLAYERS, MIN_PLAYERS
from games.rules.seating import SEATS


@login_required
def cards(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Show the form for everyone's cards, warn of any that do not add up, and save them."""
    event = staff_event(request, event_id)
    if (
        started_nights().filter(event=event, current__isnull=False).exists()
        and request.method == "GET"
    ):
        return redirect("console", event_id)
    if request.method != "POST":
        return _page(request, _form(request, event))
    with transaction.atomic():
        # The form is merged with what is stored, so nothing may change until it is saved.
        lock_event(event.pk)
        if nights().filter(event=event).exists():
            lock_night(event.pk)
        form = _form(request, event)
        doubts = _doubts(form) if form.is_valid() else []
        if form.errors or "more" in request.POST:
            return _page(request, form)
        question = _question(form, doubts)
        is_agreed = question is not None and question.is_given(request)
        if doubts and not is_agreed and "anyway" not in request.POST:
            ahead = "" if form.saved else date_warning(event)
            return _page(request, form, warnings=doubts, date_warning=ahead)
        if question and not is_agreed:
            return _page(request, form, confirmation=question)
        with refusals_shown_on(form), transaction.atomic():
            _save(request, form)
            return redirect("console", event_id)
    return _page(request, form)


def _form(request: HttpRequest, event: Event) -> CardsForm:
    blank_rows = sum(name.startswith("name-new") for name in request.POST) + MORE_ROWS * (
        "more" in request.POST
    )
    unbooked = min(event.seats - guest_list(event).count(), 3 * SEATS)
    blank_rows = min(blank_rows or max(unbooked, MORE_ROWS), MAX_PLAYERS)
    return bind_form(CardsForm, request, event=event, blank_rows=blank_rows)


def _page(request: HttpRequest, form: CardsForm, **asking: object) -> HttpResponse:
    context = {"event": form.event, "venue": form.event.venue, "form": form}
    return render(request, "paper/cards.html", context | asking)


def _doubts(form: CardsForm) -> list[str]:
    """Return what does not add up or is unlikely. She is not asked again about the same figures."""
    changed, holders = form.changed_cards(), list(form.doubts_about_holders())
    if not changed and not form.removed_cards():
        return holders
    unlikely = [
        doubt for name, card in changed for doubt in unlikely_counts(name, card, form.house.customs)
    ]
    return [*warnings_about(form.named_cards()), *unlikely, *holders]


def _question(form: CardsForm, doubts: list[str]) -> Confirmation | None:
    if not form.knows_what_was_shown or len(form.cards) < MIN_PLAYERS:
        return None
    if not form.saved:
        was_warned = "warned_of_date" in form.data
        return None if was_warned else question_about_the_date(form.event, doubts)
    counts = len(form.saved), len(form.cards)
    return question_about_removing(form.event, form.removed_cards(), counts, doubts)


def _save(request: HttpRequest, form: CardsForm) -> None:
    """Save the cards, and say what that did."""
    with noting_effects(prepare_night(form.event).pk) as effects:
        key_in(
            form.event,
            *form.players_cards(),
            by=user_of(request),
            extras=form.players_extras(),
            holders=form.holders(),
        )
    if form.saved:
        added = len(form.cards.keys() - form.saved.keys())
        counts = {
            "added": added,
            "changed": len(form.changed_cards()) - added,
            "removed": len(form.removed_cards()),
        }
        text = _("The cards are saved: %(added)s added, %(changed)s changed, %(removed)s removed.")
    else:
        counts = {"count": len(form.cards)}
        text = _("%(count)s cards are saved, and the night has ended.")
    messages.success(request, text % counts)
    flash_effects(request, effects)
