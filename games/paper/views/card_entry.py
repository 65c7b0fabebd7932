"""Serves the page where a night that was played on paper is keyed in."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from bookings.events.access import staff_event
from bookings.reservations.checkin import guest_list
from core.accounts.models import user_of
from core.ui.forms import bind_form, refusals_shown_on
from games.nights.storage.queries import started_nights
from games.paper.card_entry import key_in, warnings_about
from games.paper.forms import MORE_ROWS, CardsForm
from games.rules.movement.roster import MAX_PLAYERS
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
    blank_rows = sum(name.startswith("name-new") for name in request.POST) + MORE_ROWS * (
        "more" in request.POST
    )
    unbooked = min(event.seats - guest_list(event).count(), 3 * SEATS)
    form = bind_form(
        CardsForm,
        request,
        event=event,
        blank_rows=min(blank_rows or max(unbooked, MORE_ROWS), MAX_PLAYERS),
    )
    warnings = warnings_about(form.named_cards()) if form.is_valid() else []
    if (
        form.is_valid()
        and "more" not in request.POST
        and (not warnings or "anyway" in request.POST)
    ):
        with refusals_shown_on(form), transaction.atomic():
            key_in(event, *form.players_cards(), by=user_of(request))
            return redirect("console", event_id)
    context = {"event": event, "venue": event.venue, "form": form, "warnings": warnings}
    return render(request, "paper/cards.html", context)
