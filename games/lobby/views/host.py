"""Serves the host's page of a lobby, and carries out its buttons."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from bookings.events.access import staff_event
from bookings.events.models import Event
from bookings.reservations.checkin import guest_list
from bookings.reservations.models import Status, Ticket
from core.accounts.models import user_of
from core.refusal import Invalid, Refused
from core.ui.forms import bind_form, posted_id, refusals_flashed, refusals_shown_on
from games.lobby import admitting, opening
from games.lobby.forms import AddForm
from games.lobby.joining import MOST_WAITING, remember_as_hers, standing_arrivals
from games.lobby.lookups import live_lobbies, lobbies, ticket_of, waiting_at
from games.lobby.models import Arrival, Lobby
from games.lobby.views.browsers import browser_of, remembering
from games.lobby.views.going_back import way_back, with_way_back
from games.nights.hosting.starting import Players, start_night
from games.nights.models import Night
from games.nights.storage.queries import started_nights
from games.nights.views import this_phone
from games.rules.movement.roster import MIN_PLAYERS

MOST_LISTED = 200
MOST_UNDOABLE = 20


@never_cache
@login_required
def lobby_page(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Show the code and who has come by it, and add someone whose name the host has typed."""
    event, browser = staff_event(request, event_id), browser_of(request)
    lobby, form = lobbies().filter(event=event).first(), bind_form(AddForm, request)
    if form.is_valid():
        with refusals_shown_on(form), transaction.atomic():
            name, response = form.cleaned_data["name"], redirect("lobby", event_id)
            if lobby and "me" in request.POST:
                ticket = admitting.add_the_host(event, name, by=user_of(request))
                remember_as_hers(ticket, browser)
                this_phone.remember(response, event, this_phone.PLAYS_AS, ticket.player_id)
            else:
                admitting.add_by_name(event, name, by=user_of(request))
            return remembering(response, browser)
    night = started_nights().filter(event=event).first()
    context = {
        "event": event,
        "venue": event.venue,
        "lobby": lobby,
        "night": night,
        "form": form,
        "is_live": live_lobbies().filter(event=event).exists(),
        "is_over": event.is_cancelled or bool(night and night.is_finished),
        **(_people_context(lobby, night, browser) if lobby else {}),
    }
    return remembering(render(request, "lobby/host.html", context), browser)


def _people_context(lobby: Lobby, night: Night | None, browser: str) -> dict[str, object]:
    """Return who waits, who is in and who was sent away. A bar's page leaves out its bookings."""
    tickets = Ticket.objects.filter(booking__event=lobby.event).select_related("player")
    if not lobby.admits_at_once:
        tickets = tickets.filter(booking__walked_in=True)
    removed = tickets.filter(booking__walked_in=True, booking__status=Status.CANCELLED)
    refused = lobby.arrivals.filter(status=Arrival.Status.REFUSED)
    everyone = guest_list(lobby.event)
    count = everyone.count()
    # With people who have booked and not come, the door's panel has the choices for starting.
    is_simple = lobby.admits_at_once or (count and not everyone.filter(checked_in_at=None).exists())
    return {
        "waiting": list(waiting_at(lobby.pk)),
        "tickets": list(tickets.live().order_by("-booking__created_at")[:MOST_LISTED]),
        "removed": list(removed.order_by("-booking__updated_at")[:MOST_UNDOABLE]),
        "refused": list(refused.reverse()[:MOST_UNDOABLE]),
        "her_ticket": _her_ticket(lobby, browser),
        "count": count,
        "starts_here": is_simple and not night,
        "is_enough": count >= MIN_PLAYERS,
    }


def _her_ticket(lobby: Lobby, browser: str) -> Ticket | None:
    """Return the ticket that this browser joined with, if the host plays too."""
    return next(filter(None, map(ticket_of, standing_arrivals(lobby, browser))), None)


@login_required
@require_POST
def lobby_step(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Carry out one of a lobby's buttons, on its own page, at the door or on the console."""
    event, by, posted = staff_event(request, event_id), user_of(request), request.POST
    with refusals_flashed(request):
        if "start" in posted:
            return _start(request, event)
        if "approve" in posted:
            if question := _approve(request, event):
                return question
        elif "refuse" in posted:
            _refuse(request, event)
        elif "put_back" in posted:
            tickets = Ticket.objects.with_related().filter(booking__event=event)
            admitting.put_back(get_object_or_404(tickets, pk=posted_id(request, "put_back")), by=by)
        elif "replace" in posted:
            opening.replace_code(event, posted["replace"], by=by)
            messages.success(request, _("This is the new code. The old one no longer works."))
        elif "close" in posted:
            opening.close_lobby(event, by=by)
        elif "open" in posted:
            opening.open_lobby(event, by=by)
    return redirect(way_back(request, event))


def _start(request: HttpRequest, event: Event) -> HttpResponse:
    """Start the night with everyone who is in. A second press changes nothing."""
    lobby = lobbies().filter(event=event).first()
    who = Players.BOOKED if lobby and lobby.admits_at_once else Players.CHECKED_IN
    try:
        start_night(event, who, by=user_of(request))
    except Refused as refusal:
        if refusal.code != "already_started":
            raise
    return redirect("console", event.pk)


def _approve(request: HttpRequest, event: Event) -> HttpResponse | None:
    """Let her in. If her name may mean someone who is known, go to the page that asks who."""
    arrival = get_object_or_404(Arrival, lobby=event.pk, pk=posted_id(request, "approve"))
    who = request.POST.get("as", "")
    if not who and arrival.status != Arrival.Status.ADMITTED and admitting.may_be_known(arrival):
        return redirect(
            with_way_back(request, reverse("lobby_arrival", args=[event.pk, arrival.pk]))
        )
    is_new = who in ("", "new")
    player = None if is_new else get_object_or_404(event.venue.players, pk=posted_id(request, "as"))
    ticket = ticket_of(admitting.approve(arrival, player, by=user_of(request)))
    done = _("%(name)s is in.")
    if not ticket:
        done = _("%(name)s is checked in. She has a ticket already, so this phone got no link.")
    elif ticket.due:
        done = _("%(name)s is checked in, and has yet to pay.")
    messages.success(request, done % {"name": ticket.player.name if ticket else arrival.name})
    return None


def _refuse(request: HttpRequest, event: Event) -> None:
    """Turn away those whom the button listed, and nobody who has come since."""
    listed = request.POST["refuse"].split(maxsplit=MOST_WAITING)[:MOST_WAITING]
    try:
        ids = [forms.UUIDField().clean(each) for each in listed]
    except forms.ValidationError as error:
        reason = _("That did not go through. Reload the page and try again.")
        raise Invalid("refuse", reason) from error
    if count := admitting.refuse(event, ids, by=user_of(request)):
        done = ngettext(
            "%(count)s person is turned away.", "%(count)s people are turned away.", count
        )
        messages.success(request, done % {"count": count})
