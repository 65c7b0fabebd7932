"""Serve the page where a buyer puts her chances toward the baskets that she wants."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from bookings.reservations.access import staff_member
from bookings.reservations.models import Ticket
from core.ui.forms import bind_form, refusals_shown_on
from games.draws.chances import Bowl, Holding
from games.draws.forms import BasketsForm
from games.draws.placing import place_chances, placed_by


@never_cache
def choose(request: HttpRequest, key: str, raffle_id: UUID) -> HttpResponse:
    """Show the baskets that are left. A party's chances are its booker's to place."""
    ticket = get_object_or_404(Ticket.objects.with_related(), key=key, position=0)
    event, booking = ticket.event, ticket.booking
    raffle = get_object_or_404(event.raffles, pk=raffle_id, split=None)
    bowl = Bowl(raffle, only=booking)
    holding = bowl.holdings.get(booking.pk, Holding())
    form = bind_form(BasketsForm, request, baskets=bowl.baskets_left, placed=placed_by(holding))
    if form.is_valid():
        with refusals_shown_on(form):
            place_chances(booking, raffle, form.wanted, by=staff_member(request, event))
            messages.success(request, _("Your choice of baskets is saved. Good luck!"))
            return redirect(ticket)
    context = {"event": event, "venue": event.venue, "ticket": ticket, "form": form}
    context |= {"raffle": raffle, "holding": holding, "can_choose": holding.to_place and form.rows}
    return render(request, "draws/choose_baskets.html", context)
