"""Starts a night, by a random draw or from seats that the players drew by hand."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from bookings.events.access import staff_event
from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.reservations.checkin import arrived, guest_list
from core.accounts.models import user_of
from core.players.models import Player
from core.refusal import Refused
from core.ui.confirming import Confirmation
from core.ui.forms import CountField, bind_form, posted_number, refusals_shown_on
from games.nights.hosting.attendance import seat_as_drawn
from games.nights.hosting.starting import Draw, Players, start_night
from games.nights.storage.locks import lock_night
from games.nights.storage.queries import started_nights
from games.nights.views.seen import SEEN, is_stale, mark_of, seats_mark
from games.rules.movement.moves import Parties
from games.rules.seating import MAX_TABLES, SEATS, OddNumbers, Place


@login_required
@require_POST
def start(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Start the night with a random draw. A second press changes nothing."""
    event, posted = staff_event(request, event_id), request.POST
    who = Players.BOOKED if posted.get("players") == Players.BOOKED else Players.CHECKED_IN
    hostesses = set(posted.getlist("not_playing"))
    how = Draw(
        odd_numbers=next((each for each in OddNumbers if each == posted.get("odd")), None),
        parties=next((each for each in Parties if each == posted.get("parties")), Parties.MIXED),
        not_playing={t.player_id for t in guest_list(event) if str(t.player_id) in hostesses},
    )
    try:
        with transaction.atomic():
            question = _if_the_list_changed(request, lock_event(event.pk), who)
            if question and not question.is_given(request):
                back = reverse("manage_event", args=[event_id])
                return question.page(request, back, venue=event.venue)
            start_night(event, who, how, by=user_of(request))
    except Refused as refusal:
        if refusal.code != "already_started":
            messages.error(request, refusal.reason)
    return redirect("console", event_id)


@login_required
def start_choices(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Show the form that starts a night, with everyone on it however many they are."""
    event = staff_event(request, event_id)
    return render(request, "nights/start_choices.html", {"event": event, "venue": event.venue})


def _if_the_list_changed(request: HttpRequest, event: Event, who: Players) -> Confirmation | None:
    """Return a question if the button named a number of people that no longer holds."""
    count = (guest_list(event) if who is Players.BOOKED else arrived(event)).count()
    if event.booking_closed or not is_stale(request, str(count)):
        return None
    changed = _("The list had %(seen)s people when you looked, and now has %(count)s.")
    return Confirmation(
        _("Start with the list as it is now?"),
        [changed % {"seen": posted_number(request, SEEN, 0), "count": count}],
        _("Start the night"),
    )


class DrawnCardsForm(forms.Form):
    """Asks for each player's table and seat. Once it is valid, `places` holds them by her id."""

    def __init__(self, *, players: list[Player], **options: Any) -> None:
        super().__init__(**options)
        self.players = players
        for player in players:
            for part, label, most in (
                ("table", _("Table"), MAX_TABLES),
                ("seat", _("Seat"), SEATS),
            ):
                self.fields[f"{part}-{player.pk}"] = CountField(
                    f"{player.name}: {label}", most, least=1
                )

    def rows(self) -> list[tuple[str, list[forms.BoundField]]]:
        """Return each player's name with her table and seat fields."""
        return [
            (each.name, [self[f"table-{each.pk}"], self[f"seat-{each.pk}"]])
            for each in self.players
        ]

    def clean(self) -> None:
        """Work out each player's place. With only a table given, she takes its first free seat."""
        taken: dict[Place, Player] = {}
        given = [
            (
                each,
                self.cleaned_data.get(f"table-{each.pk}"),
                self.cleaned_data.get(f"seat-{each.pk}"),
            )
            for each in self.players
        ]
        for player, table, seat in sorted(given, key=lambda each: each[2] is None):
            free = [n for n in ([seat] if seat else range(1, SEATS + 1)) if (table, n) not in taken]
            if table and free:
                taken[table, free[0]] = player
            elif table and seat:
                self.add_error(
                    f"seat-{player.pk}",
                    _("%(name)s has this seat.") % {"name": taken[table, seat].name},
                )
            elif table:
                self.add_error(
                    f"table-{player.pk}", _("Table %(table)s already has four.") % {"table": table}
                )
            elif seat and f"table-{player.pk}" not in self.errors:
                self.add_error(f"table-{player.pk}", _("Give her table too."))
        self.places = {player.pk: place for place, player in taken.items()}
        if not taken and not self.errors:
            raise forms.ValidationError(_("Enter each player’s table."))


@login_required
def drawn_cards(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Seat the players as they drew by hand.

    Before the start, this starts the night. After it, it reseats a round that has no score.
    """
    event = staff_event(request, event_id)
    if request.method != "POST":
        return _drawn_cards_page(request, event)
    with transaction.atomic():
        event = lock_event(event.pk)
        if started_nights().filter(event=event).exists():
            lock_night(event.pk)
        return _drawn_cards_page(request, event)


def _drawn_cards_page(request: HttpRequest, event: Event) -> HttpResponse:
    night = started_nights().filter(event=event).first()
    if night and not night.is_playing:
        return redirect("console", event.pk)
    who = Players.CHECKED_IN if arrived(event).exists() else Players.BOOKED
    if night:
        players = [
            each.player for each in night.entrants.filter(playing=True).select_related("player")
        ]
    else:
        players = [
            each.player
            for each in (arrived(event) if who is Players.CHECKED_IN else guest_list(event))
        ]
    listed = () if night else guest_list(event).values_list("player", "table")
    tables = {f"table-{player}": table for player, table in listed if table.isdecimal()}
    form = bind_form(
        DrawnCardsForm,
        request,
        players=sorted(players, key=lambda each: each.name_key),
        initial=tables,
    )
    seen = mark_of(night and seats_mark(night), sorted(each.pk for each in players))
    if form.is_valid() and is_stale(request, seen):
        reason = _(
            "Nothing was saved, because the players or their seats changed while this page was "
            "open. Check the list, and send it again."
        )
        form.add_error(None, reason)
    if form.is_valid():
        with refusals_shown_on(form):
            if night:
                seat_as_drawn(night.round, form.places, by=user_of(request))
            else:
                start_night(event, who, Draw(drawn_cards=form.places), by=user_of(request))
            return redirect("console", event.pk)
    context = {"form": form, "event": event, "venue": event.venue, "night": night, "seen": seen}
    return render(request, "nights/drawn_cards.html", context)
