"""Serves the host's page for who is playing, and where."""

from dataclasses import dataclass
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from bookings.events.locks import lock_event
from bookings.reservations.checkin import guest_list
from bookings.reservations.models import Ticket
from bookings.reservations.views.door import posted_name
from bookings.reservations.walk_ins import newcomer, returning_players
from core.accounts.models import user_of
from core.players.models import NAME_LENGTH
from core.ui.forms import (
    LineField,
    bind_form,
    posted_id,
    posted_number,
    refusals_flashed,
    refusals_shown_on,
)
from games.nights.access import staff_night, staff_round
from games.nights.hosting import attendance
from games.nights.models import Entrant, Night, Seat
from games.nights.storage.seats import load_seatings
from games.rules.seating import SEATS, OddNumbers, Place


class WalkInForm(forms.Form):
    name = LineField(label=_("Someone who has not booked"), max_length=NAME_LENGTH)


@dataclass(frozen=True)
class PlayerRow:
    """One entrant in the host's list, with her seat in this round and her ticket, if any."""

    entrant: Entrant
    seat: Seat | None
    ticket: Ticket | None

    @property
    def notes(self) -> list[str]:
        """Return the phrases under her name: where she is, and whether she stays at one table."""
        notes = self._whereabouts()
        if self.entrant.pinned_to:
            notes.append(gettext("stays at table %(table)s") % {"table": self.entrant.pinned_to})
        return notes

    def _whereabouts(self) -> list[str]:
        if self.seat and self.seat.table:
            place = gettext("Table %(table)s, seat %(number)s") % {
                "table": self.seat.table,
                "number": self.seat.number,
            }
            return [place] if self.entrant.playing else [place, gettext("leaves after this round")]
        if not self.entrant.playing:
            return [gettext("Not playing")]
        return [gettext("Sitting out") if self.seat else gettext("Joins in the next round")]


@never_cache
@login_required
def players(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """List the night's players, and add a walk-in whose name was typed."""
    night = staff_night(request, event_id)
    if not night.is_playing:
        return redirect("console", event_id)
    form = bind_form(WalkInForm, request)
    typed = form.cleaned_data["name"] if form.is_valid() else ""
    returning = returning_players(night.event, typed)
    if typed and not returning:
        with refusals_shown_on(form):
            return _walk_in(request, night, typed)
    seats = {seat.entrant_id: seat for seat in night.round.seats.all()}
    tickets = {ticket.player_id: ticket for ticket in guest_list(night.event)}
    entrants = list(night.entrants.order_by("name"))
    entered = {entrant.player_id for entrant in entrants}
    (seating,) = load_seatings([night.round])
    context = {
        "night": night,
        "event": night.event,
        "venue": night.venue,
        "form": form,
        "typed": typed if returning else "",
        "returning": returning,
        "rows": [
            PlayerRow(each, seats.get(each.pk), tickets.get(each.player_id)) for each in entrants
        ],
        "in_this_round": [each for each in entrants if each.pk in seats],
        "playing": [each for each in entrants if each.playing],
        "absent": [ticket.player for ticket in tickets.values() if ticket.player_id not in entered],
        "at_once": attendance.is_between_rounds(night),
        "can_swap": attendance.seats_can_change(night),
        "ghosts": [
            (table, table * SEATS + at)
            for table, chairs in enumerate(seating.tables, 1)
            for at, chair in enumerate(chairs)
            if chair is None
        ],
        "tables": range(1, night.round.table_count + 1),
    }
    return render(request, "nights/players.html", context)


@login_required
@require_POST
def late_walk_in(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Carry out the door's walk-in buttons, once the game has started."""
    night = staff_night(request, event_id)
    with refusals_flashed(request):
        if "arrive" not in request.POST:
            return _walk_in(request, night, posted_name(request))
        player = get_object_or_404(night.venue.players, pk=posted_id(request, "arrive"))
        attendance.arrive(night, player, by=user_of(request))
        return _confirm_latest_change(request, night)
    return redirect("players", night.pk)


@transaction.atomic
def _walk_in(request: HttpRequest, night: Night, name: str) -> HttpResponse:
    attendance.arrive(night, newcomer(lock_event(night.pk), name), by=user_of(request))
    return _confirm_latest_change(request, night)


@login_required
@require_POST
def players_step(request: HttpRequest, round_id: UUID) -> HttpResponse:
    """Carry out a button of the players page: arrive, leave, pin, swap, or choose ghosts."""
    round_, host = staff_round(request, round_id), user_of(request)
    night, posted = round_.night, request.POST

    def entrant(name: str) -> Entrant:
        return get_object_or_404(night.entrants, pk=posted_number(request, name))

    def who(name: str) -> str | Place:
        """Return the entrant's name or the ghost's seat that a field holds.

        An entrant is posted as her id, and a ghost's seat as a negative number.
        """
        if (number := posted_number(request, name, low=-(10**6))) > 0:
            return entrant(name).name
        return -number // SEATS, -number % SEATS + 1

    with refusals_flashed(request):
        if "arrive" in posted:
            player = get_object_or_404(night.venue.players, pk=posted_id(request, "arrive"))
            attendance.arrive(night, player, by=host)
        elif "leave" in posted:
            attendance.leave(entrant("leave"), by=host)
        elif "pin" in posted:
            attendance.pin(entrant("pin"), posted_number(request, "table", low=0) or None, by=host)
        elif "one" in posted:
            attendance.swap(round_, who("one"), who("other"), by=host)
        elif posted.get("odd") in list(OddNumbers):
            attendance.choose_odd_numbers(night, OddNumbers(posted["odd"]), by=host)
        else:
            return redirect("players", night.pk)
        return _confirm_latest_change(request, night)
    return redirect("players", night.pk)


def _confirm_latest_change(request: HttpRequest, night: Night) -> HttpResponse:
    messages.success(request, night.changes.latest("pk").text)
    return redirect("players", night.pk)
