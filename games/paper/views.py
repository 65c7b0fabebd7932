from math import ceil
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from bookings.events.finding import public_event, staff_event
from bookings.reservations.checkin import guest_list
from core.accounts.models import user_of
from core.ui.forms import bound, refusals_shown_on
from games.nights.house import House
from games.nights.locks import started_nights
from games.nights.room import Room
from games.nights.starting import prepare_night
from games.paper.forms import MORE_ROWS, CardsForm
from games.paper.keying import doubts, key_in
from games.rules.roster import MAX_PLAYERS
from games.rules.seating import SEATS, across

PRINTS = ("table-cards", "scorecards", "tally-pads", "seating")


@login_required
def paper(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = staff_event(request, event_id)
    night = started_nights().filter(event=event).first()
    return render(
        request, "paper/paper.html", {"event": event, "venue": event.venue, "night": night}
    )


def rule_sheet(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = public_event(request, event_id)
    return render(request, "paper/rule_sheet.html", {"event": event, "venue": event.venue})


@login_required
def printed(request: HttpRequest, event_id: UUID, what: str) -> HttpResponse:
    """Before the night there is enough for every seat. During it, there is enough for the room."""
    event = staff_event(request, event_id)
    if what not in PRINTS:
        raise Http404
    night, house = (
        started_nights().filter(event=event, current__isnull=False).first(),
        House.of(event),
    )
    count = night.round.table_count if night else ceil(event.seats / SEATS)
    rules = house.rules
    rounds = [(number, rules.target(number)) for number in range(1, rules.rounds + 1)]
    size = len(rules.targets)
    context: dict[str, object] = {
        "event": event,
        "venue": event.venue,
        "house": house,
        "night": night,
    }
    context["sets"] = [rounds[at : at + size] for at in range(0, len(rounds), size)]
    if what == "table-cards":
        context["tables"] = (
            prepare_night(event, count).tables.filter(number__lte=count).order_by("number")
        )
    elif what == "tally-pads":
        context["tables"] = range(1, count + 1)
    elif what == "scorecards":
        names = sorted((ticket.player.name for ticket in guest_list(event)), key=str.casefold)
        context["names"] = names + [""] * (event.seats - len(names))
    elif night:
        context["seats"] = _seating(Room.load(night, full_names=True))
    return render(request, f"paper/{what.replace('-', '_')}.html", context)


def _seating(room: Room) -> list[tuple[str, int | None, str]]:
    """Each name with her table and partner, in alphabetical order."""
    seated: list[tuple[str, int | None, str]] = [
        (table.name(seat), table.row.number, table.name(across(seat)))
        for table in room.tables
        for seat, chair in enumerate(table.chairs, 1)
        if chair
    ]
    return sorted(
        [*seated, *((name, None, "") for name in room.sitting_out)],
        key=lambda row: row[0].casefold(),
    )


@login_required
def cards(request: HttpRequest, event_id: UUID) -> HttpResponse:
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
    form = bound(
        CardsForm,
        request,
        event=event,
        blank_rows=min(blank_rows or max(unbooked, MORE_ROWS), MAX_PLAYERS),
    )
    warnings = doubts(form.named_cards()) if form.is_valid() else []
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
