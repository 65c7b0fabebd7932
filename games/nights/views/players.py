"""Serves the host's page for who is playing, and where."""

from dataclasses import dataclass
from urllib.parse import urlencode
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from bookings.events.locks import lock_event
from bookings.reservations.checkin import guest_list
from bookings.reservations.models import Ticket
from bookings.reservations.views.door import posted_name
from bookings.reservations.walk_ins import newcomer, returning_players
from core.accounts.models import user_of
from core.audit.models import LogEntry
from core.players.models import NAME_LENGTH, Player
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
from games.nights.models import Entrant, Night, Round, Seat
from games.nights.storage.locks import lock_round
from games.nights.storage.seats import load_seatings
from games.nights.views.seen import check_seats_seen, seats_mark
from games.rules.seating import SEATS, OddNumbers, Place

ABSENT_IN_VIEW = 4


class WalkInForm(forms.Form):
    name = LineField(label=_("Someone new"), max_length=NAME_LENGTH)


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
        if self.entrant.pinned_to and self.entrant.playing:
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
    absent = [ticket.player for ticket in tickets.values() if ticket.player_id not in entered]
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
        "absent": absent,
        "many_are_absent": len(absent) > ABSENT_IN_VIEW,
        "at_once": attendance.is_between_rounds(night),
        **_swap_context(request, night),
        "tables": range(1, night.round.table_count + 1),
        "has_a_table_to_spare": attendance.has_a_table_to_spare(night),
    }
    return render(request, "nights/players.html", context)


def _swap_context(request: HttpRequest, night: Night) -> dict[str, object]:
    """Return what the swap form needs. After a refusal, the address holds whom she had chosen."""
    (seating,) = load_seatings([night.round])
    return {
        "can_swap": attendance.seats_can_change(night),
        "ghosts": [
            (table, table * SEATS + at)
            for table, chairs in enumerate(seating.tables, 1)
            for at, chair in enumerate(chairs)
            if chair is None
        ],
        "seen": seats_mark(night),
        "swapping": {name: request.GET[name] for name in ("one", "other") if name in request.GET},
    }


@login_required
@require_POST
def late_walk_in(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Carry out the door's walk-in buttons once the game has started, and the console's."""
    night = staff_night(request, event_id)
    with refusals_flashed(request):
        if "stay_out" in request.POST:
            player = _posted_player(request, night, "stay_out")
            _say_what_changed(request, attendance.stay_out(night, player, by=user_of(request)))
        elif "arrive" in request.POST:
            _bring_in(request, night, _posted_player(request, night, "arrive"))
        else:
            return _walk_in(request, night, posted_name(request))
    return redirect("console" if "on_console" in request.POST else "players", night.pk)


@transaction.atomic
def _walk_in(request: HttpRequest, night: Night, name: str) -> HttpResponse:
    _bring_in(request, night, newcomer(lock_event(night.pk), name))
    return redirect("players", night.pk)


def _posted_player(request: HttpRequest, night: Night, name: str) -> Player:
    return get_object_or_404(night.venue.players, pk=posted_id(request, name))


def _bring_in(request: HttpRequest, night: Night, player: Player) -> None:
    """Add a player to the game, and tell the host where to send her."""
    entry = attendance.arrive(night, player, by=user_of(request))
    seat = Seat.objects.filter(round=night.current_id, entrant__player=player).first()
    if seat is None:
        where = gettext("She comes in at the next round.")
    elif seat.table is None:
        where = gettext("She sits this round out.")
    else:
        where = gettext("She is at table %(table)s.") % {"table": seat.table}
    _say_what_changed(request, entry, where)


@login_required
@require_POST
def players_step(request: HttpRequest, round_id: UUID) -> HttpResponse:
    """Carry out a button of the players page: arrive, leave, pin, swap, or choose ghosts."""
    round_, host = staff_round(request, round_id), user_of(request)
    night, posted = round_.night, request.POST
    page = reverse("console" if "on_console" in posted else "players", args=[night.pk])
    with refusals_flashed(request):
        if "arrive" in posted:
            _bring_in(request, night, _posted_player(request, night, "arrive"))
        elif "leave" in posted:
            leaver = _posted_entrant(request, night, "leave")
            _say_what_changed(request, attendance.leave(leaver, by=host))
        elif "pin" in posted:
            her, table = _posted_entrant(request, night, "pin"), posted_number(request, "table", 0)
            _say_what_changed(request, attendance.pin(her, table or None, by=host))
        elif "one" in posted:
            _swap(request, round_)
        elif posted.get("odd") in list(OddNumbers):
            _choose_odd_numbers(request, night, OddNumbers(posted["odd"]))
        return redirect(page)
    chosen = urlencode({name: posted[name] for name in ("one", "other") if name in posted})
    return redirect(f"{page}?{chosen}" if chosen else page)


def _posted_entrant(request: HttpRequest, night: Night, name: str) -> Entrant:
    return get_object_or_404(night.entrants, pk=posted_number(request, name))


@transaction.atomic
def _swap(request: HttpRequest, round_: Round) -> None:
    """Swap the two who were posted. Sent again, it would swap them back, so it names the seats."""
    night = lock_round(round_)
    check_seats_seen(request, night)

    def who(name: str) -> str | Place:
        """Return the entrant's name or the ghost's seat that a field holds.

        An entrant is posted as her id, and a ghost's seat as a negative number.
        """
        if (number := posted_number(request, name, low=-(10**6))) > 0:
            return _posted_entrant(request, night, name).name
        return -number // SEATS, -number % SEATS + 1

    entry = attendance.swap(round_, who("one"), who("other"), by=user_of(request))
    _say_what_changed(request, entry)


def _choose_odd_numbers(request: HttpRequest, night: Night, choice: OddNumbers) -> None:
    entry = attendance.choose_odd_numbers(night, choice, by=user_of(request))
    night = staff_night(request, night.pk)
    if night.is_playing and attendance.is_between_rounds(night):
        figures = {
            "tables": night.round.table_count,
            "out": night.round.seats.filter(table=None).count(),
        }
        outcome = ngettext(
            "There is now %(tables)s table, with %(out)s sitting out.",
            "There are now %(tables)s tables, with %(out)s sitting out.",
            figures["tables"],
        )
        _say_what_changed(request, entry, outcome % figures)
    else:
        _say_what_changed(request, entry, gettext("That starts with the next round."))


def _say_what_changed(request: HttpRequest, entry: LogEntry | None, outcome: str = "") -> None:
    done = entry.text if entry else gettext("That was already so, and nothing has changed.")
    messages.success(request, f"{done} {outcome}".strip())
