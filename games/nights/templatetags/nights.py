"""Provides the tags and filters that show the pieces of a night."""

import json

from django import template
from django.db.models import Count, Max

from bookings.events.capacity import Occupancy
from bookings.events.models import Event
from bookings.reservations.checkin import arrived, guest_list
from bookings.reservations.models import Booking, Ticket
from core.live.stream import stream_path
from core.players.models import Player
from games.nights.display.attention import need_label
from games.nights.display.props import props_state
from games.nights.display.seat_card import seat_card_of
from games.nights.display.seat_state import own_figures, result_state, seat_state
from games.nights.display.state import night_state
from games.nights.house import House, words
from games.nights.house.counts import in_groups, own_counts
from games.nights.house.rule_sheet import rule_sheet as rule_sheet_paragraphs
from games.nights.models import Card, Night
from games.nights.storage.entries import bell_has_rung
from games.nights.storage.queries import started_nights
from games.rules.cards import count_of
from games.rules.movement.roster import MIN_PLAYERS
from games.rules.seating import SEATS

MOST_LISTED_AT_THE_DOOR = 200
GUESTS_ON_A_SCREEN = 8

register = template.Library()
register.filter("target_word", words.target_word)
register.filter("count_heading", words.count_heading)
register.filter("count_word", words.count_word)
register.filter(need_label)
register.simple_tag(own_figures)
register.simple_tag(stream_path)


@register.simple_tag
def house_of(event: Event) -> House:
    return House.of(event)


@register.inclusion_tag("nights/rule_sheet.html")
def rule_sheet(event: Event, house: House | None = None) -> dict[str, object]:
    """Show an event's house rules in plain words. Give its house if that is at hand."""
    house = house or House.of(event)
    return {"paragraphs": rule_sheet_paragraphs(house.customs, house.rules, house.prizes)}


@register.inclusion_tag("nights/seat_card.html")
def seat_card(ticket: Ticket) -> dict[str, object]:
    """Show a ticket's holder where to sit, or how her booking or her night stands."""
    seat = seat_card_of(ticket)
    booking, in_play = ticket.booking, seat is not None and seat.night.is_playing
    keeps_her_place = bool(seat and seat.entrant) and (booking.is_active or not in_play)
    shows_booking_status = ticket.event.is_cancelled or not (
        keeps_her_place or booking.is_confirmed
    )
    follows = booking.is_active and not ticket.event.is_cancelled
    state = (
        seat_state(seat, seat.card, seat.extras)
        if seat and in_play and not shows_booking_status
        else None
    )
    result = result_state(seat.table)["posters"] if seat and seat.table else None
    return {
        "ticket": ticket,
        "seat": seat,
        "state": state,
        "poster": state
        and (result[state["team"] - 1] if result and state["team"] else state["poster"]),
        "props": props_state(seat.night)["props"] if seat and not shows_booking_status else [],
        "stream": stream_path("ticket", ticket.key) if follows else "",
        "shows_booking_status": shows_booking_status,
        # Only the booker gets mail, and hers is the ticket at position 0.
        "link_was_mailed": not ticket.position and bool(ticket.booking.mailed_at),
    }


@register.inclusion_tag("nights/start_panel.html")
def start_panel(event: Event, is_on_its_own: bool = False) -> dict[str, object]:
    """Show the host the form that starts the night, or the way back to it once it has.

    At the door of a large hall, it leaves the list of everyone to a page of its own.
    """
    here, booked = arrived(event).count(), guest_list(event).count()
    players = here or booked
    parties = guest_list(event).aggregate(guests=Max("position"), tables=Max("table"))
    return {
        "event": event,
        "night": started_nights().filter(event=event).first(),
        "here": here,
        "missing": booked - here,
        "players": players,
        "is_long": booked > GUESTS_ON_A_SCREEN and not is_on_its_own,
        "enough": players >= MIN_PLAYERS,
        "extra": players % SEATS if players > SEATS else 0,
        "ghosts": -players % SEATS,
        "usual": House.of(event).customs.odd_numbers(players),
        "tickets": arrived(event) if here else guest_list(event),
        "lists_everyone": is_on_its_own or players <= MOST_LISTED_AT_THE_DOOR,
        "is_on_its_own": is_on_its_own,
        "has_parties": any(parties.values()),
        "has_tables": bool(parties["tables"]),
    }


@register.inclusion_tag("nights/house_counts.html")
def house_counts(house: House, cards: list[Card]) -> dict[str, object]:
    """Show everyone's counts that a phone has no room for, but that this house goes by."""
    by_points = any(each.about == "points" for each in house.prizes.prizes)
    tables = [
        (
            [words.count_heading(of, house.customs) for of in some],
            [
                (each.entrant, [count_of(of, each.card, each.extras) for of in some])
                for each in cards
            ],
        )
        for some in in_groups([*["points"] * by_points, *own_counts(house)])
    ]
    return {"tables": tables}


@register.inclusion_tag("nights/signals.html")
def signals(night: Night) -> dict[str, object]:
    """Show the bell and the clock, which `signals.js` keeps up to date from messages alone."""
    bell = night.is_playing and bell_has_rung(night.round)
    state = night_state(night, House.stored(night.rules), bell)
    clock = dict(state["clock"] or {})
    return {
        "state": state,
        "clock": {key: str(value) for key, value in clock.items()},
        "bell_test": json.dumps(state["bell_test"]),
    }


@register.filter
def not_in_the_game(booking: Booking) -> list[Player]:
    """Return those of a party who are checked in, and have yet to join a night that is in play."""
    night = started_nights().filter(pk=booking.event_id).first()
    if not (night and night.is_playing):
        return []
    here = arrived(booking.event).filter(booking=booking)
    return [each.player for each in here.exclude(player__in=night.entrants.values("player"))]


@register.filter
def spaced(code: str) -> str:
    """Return a code with a space in the middle, so that it is easier to read."""
    return f"{code[: len(code) // 2]} {code[len(code) // 2 :]}"


@register.filter
def with_players(occupancies: list[Occupancy]) -> list[tuple[Occupancy, str | None, int]]:
    """Give each event's occupancy with its night's status, and how many played if it has ended."""
    cards = Card.objects.filter(entrant__night__in=[each.event.pk for each in occupancies])
    played = dict(cards.values_list("entrant__night").annotate(Count("pk")))
    return [
        (occupancy, status, played.get(occupancy.event.pk, 0))
        for occupancy, status in with_progress(occupancies)
    ]


@register.filter
def with_progress(fillings: list[Occupancy]) -> list[tuple[Occupancy, str | None]]:
    """Pair each event's occupancy with the status of its night, if that has started."""
    started = started_nights().filter(event__in=[occupancy.event for occupancy in fillings])
    statuses = dict(started.values_list("event", "status"))
    return [(occupancy, statuses.get(occupancy.event.pk)) for occupancy in fillings]
