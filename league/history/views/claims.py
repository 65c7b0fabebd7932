"""These pages let a player claim nights that she played as a walk-in or a guest."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from bookings.reservations.models import Ticket
from bookings.reservations.views.ticket import with_ticket
from core.accounts.models import user_of
from core.players.models import NAME_LENGTH
from core.ui.forms import LineField, bind_form, refusals_flashed, refusals_shown_on
from core.venues.models import Venue
from league.people.claiming import ask_to_claim, claim_by_ticket, unclaimed_namesakes
from league.people.models import NOTE_LENGTH

MOST_VENUES_LISTED = 500


class ClaimForm(forms.Form):
    name = LineField(label=_("The name that you played under"), max_length=NAME_LENGTH)
    note = LineField(
        label=_("What will help staff to know you"),
        help_text=_("Such as when you came, or with whom."),
        max_length=NOTE_LENGTH,
        required=False,
    )


@login_required
@with_ticket
def claim_ticket(request: HttpRequest, ticket: Ticket) -> HttpResponse:
    """Add the nights of a ticket's player to the user's history, once she confirms."""
    if request.method == "POST":
        with refusals_flashed(request):
            _claim(request, ticket)
            return redirect("history")
    return render(request, "history/claim_ticket.html", {"ticket": ticket, "venue": ticket.venue})


def _claim(request: HttpRequest, ticket: Ticket) -> None:
    """Claim the player, and ask staff about any other nights that were played under her name."""
    user, player = user_of(request), ticket.player
    is_new = not user.claims.filter(player=player).exists()
    if claim_by_ticket(user, ticket).player is None:
        messages.success(
            request, _("Staff will see your request. The nights show here once they approve it.")
        )
        return
    messages.success(request, _("Those nights are in your history."))
    if is_new and unclaimed_namesakes(user, player):
        ask_to_claim(user, player.venue, player.name, "")
        messages.info(
            request, _("Other nights have that name too. Staff will say if they are yours.")
        )


@login_required
def choose_venue(request: HttpRequest) -> HttpResponse:
    venues = Venue.objects.filter(is_private=False, is_sample=False).order_by("name")
    return render(request, "history/choose_venue.html", {"venues": venues[:MOST_VENUES_LISTED]})


@login_required
def ask(request: HttpRequest, slug: str) -> HttpResponse:
    """Let the user ask a venue's staff for the nights that she played under a name."""
    venue, form = get_object_or_404(Venue, slug=slug), bind_form(ClaimForm, request)
    if form.is_valid():
        with refusals_shown_on(form):
            ask_to_claim(user_of(request), venue, **form.cleaned_data)
            messages.success(
                request,
                _("Staff will see your request. The nights show here once they approve it."),
            )
            return redirect("history")
    return render(request, "history/ask_to_claim.html", {"form": form, "venue": venue})
