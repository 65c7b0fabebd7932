"""Serves the pages that are made for printing."""

from math import ceil
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from bookings.events.access import public_event, staff_event
from bookings.reservations.checkin import guest_list
from games.nights.hosting.starting import prepare_night
from games.nights.house import House
from games.nights.house.words import count_word
from games.nights.storage.queries import started_nights
from games.nights.storage.room import Room
from games.paper.boxes import boxes_for, in_rows
from games.paper.instructions import scorecard_notes, tally_heading, tally_notes
from games.rules.seating import SEATS, across

PRINTS = ("table-cards", "scorecards", "tally-pads", "seating")


@login_required
def paper(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """List what the host can print for an event."""
    event = staff_event(request, event_id)
    night = started_nights().filter(event=event).first()
    buncos = count_word("buncos", House.of(event).customs)
    context = {"event": event, "venue": event.venue, "night": night, "buncos": buncos}
    return render(request, "paper/paper.html", context)


def rule_sheet(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Show an event's rules and prizes to anyone who may see the event."""
    event = public_event(request, event_id)
    return render(request, "paper/rule_sheet.html", {"event": event, "venue": event.venue})


@login_required
def print_page(request: HttpRequest, event_id: UUID, what: str) -> HttpResponse:
    """Show table cards, scorecards, tally pads or the seating list, ready to print.

    Before the night there is enough for every seat. During it, there is enough for the room.
    """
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
        context |= {"heading": tally_heading(house), "notes": tally_notes(house)}
    elif what == "scorecards":
        names = sorted((ticket.player.name for ticket in guest_list(event)), key=str.casefold)
        context["names"] = names + [""] * (event.seats - len(names))
        boxes = boxes_for(house, also=["minis"])
        context |= {"box_rows": in_rows(boxes), "notes": scorecard_notes(house, boxes)}
    elif night:
        context["seats"] = _seating(Room.load(night, full_names=True))
    return render(request, f"paper/{what.replace('-', '_')}.html", context)


def _seating(room: Room) -> list[tuple[str, int | None, str]]:
    """Return each name with her table and partner, in alphabetical order."""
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
